core_sources += files(
  'ccd.c',
  'integrate.c',
  'sleep.c',
  'solver_body.c',
  'spin.c',
)
