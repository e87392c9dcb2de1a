core_sources += files(
  'error.c',
  'math.c',
  'thread_pool.c',
  'validate.c',
)
