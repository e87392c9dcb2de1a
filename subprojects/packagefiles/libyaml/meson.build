# Only the parser, as a part of the library that links it.
project('libyaml', 'c', version: '0.2.5', default_options: ['warning_level=0', 'werror=false'])

yaml_dep = declare_dependency(
  include_directories: include_directories('include', is_system: true),
  link_with: static_library(
    'yaml',
    ['src/api.c', 'src/parser.c', 'src/reader.c', 'src/scanner.c'],
    c_args: [
      '-D_XOPEN_SOURCE=700',
      '-DYAML_VERSION_MAJOR=0',
      '-DYAML_VERSION_MINOR=2',
      '-DYAML_VERSION_PATCH=5',
      '-DYAML_VERSION_STRING="0.2.5"',
    ],
    include_directories: 'include',
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
)
