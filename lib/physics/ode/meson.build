core_sources += files(
  'geom.c',
  'runtime.c',
)
