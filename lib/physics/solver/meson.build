core_sources += files(
  'choice.c',
  'island.c',
)

subdir('newton')
subdir('ode')
subdir('simd')
