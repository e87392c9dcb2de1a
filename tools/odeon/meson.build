command_sources = files(
  'check.c',
  'diff.c',
  'logs.c',
  'main.c',
  'run.c',
  'test.c',
)

odeon_command = executable(
  'odeon',
  command_sources,
  c_args: '-DOD_COMMAND_VERSION="@0@"'.format(meson.project_version()),
  dependencies: odeon_internal_dep,
  install: true,
)
