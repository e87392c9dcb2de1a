core_sources += files(
  'integrate.c',
  'island.c',
  'mover.c',
  'sleep.c',
  'solver_choice.c',
  'spin.c',
)
