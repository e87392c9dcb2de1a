core_sources += files(
  'broad_phase.c',
  'pair.c',
  'pair_order.c',
  'space.c',
  'tree.c',
)
