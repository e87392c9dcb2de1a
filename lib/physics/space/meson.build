core_sources += files(
  'broad_phase.c',
  'filter.c',
  'ode_space.c',
  'pair.c',
  'pair_limit.c',
  'pair_order.c',
  'query.c',
  'space.c',
  'wake.c',
)
