core_sources += files(
  'choice.c',
  'island.c',
  'multibody.c',
  'solve.c',
)

subdir('newton')
subdir('ode')
subdir('simd')
