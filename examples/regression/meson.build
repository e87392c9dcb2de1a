lander_suite = executable('lander_suite', 'lander_suite.c', dependencies: odeon_dep)
test(
  'lander_suite',
  lander_suite,
  args: ['--tap', meson.current_source_dir() / 'scenes'],
  protocol: 'tap',
  suite: 'examples',
)

example_cmocka = dependency('cmocka', required: get_option('tests'))
if example_cmocka.found()
  drop_test = executable('drop_test', 'drop_test.c', dependencies: [odeon_dep, example_cmocka])
  test('drop_test', drop_test, workdir: meson.current_source_dir(), suite: 'examples')
endif
