core_sources += files(
  'integrate.c',
  'island.c',
  'mover.c',
  'sleep.c',
  'spin.c',
)
