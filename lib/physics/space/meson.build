core_sources += files(
  'broad_phase.c',
  'filter.c',
  'pair.c',
  'pair_order.c',
  'query.c',
  'space.c',
  'wake.c',
)
