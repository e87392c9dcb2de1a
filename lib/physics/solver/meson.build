core_sources += files(
  'choice.c',
  'island.c',
)

subdir('ode')
subdir('simd')
