core_sources += files(
  'breakage.c',
  'checkpoint.c',
  'choice.c',
  'heaps.c',
  'island.c',
  'late_contacts.c',
  'load_path.c',
  'multibody.c',
  'residual.c',
  'solve.c',
)

subdir('newton')
subdir('ode')
subdir('simd')
