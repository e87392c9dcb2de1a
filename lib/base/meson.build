core_sources += files(
  'error.c',
  'math.c',
  'validate.c',
)
