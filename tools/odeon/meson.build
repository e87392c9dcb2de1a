command_sources = files(
  'check.c',
  'logs.c',
  'main.c',
  'run.c',
)

odeon_command = executable(
  'odeon',
  command_sources,
  c_args: '-DOD_COMMAND_VERSION="@0@"'.format(meson.project_version()),
  dependencies: odeon_internal_dep,
  install: true,
)
