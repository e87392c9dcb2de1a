# Only the block format, as a part of the library that links it.
project('lz4', 'c', version: '1.10.0', default_options: ['warning_level=0', 'werror=false'])

# The header would otherwise mark its functions for export.
unexported = '-DLZ4LIB_VISIBILITY='

lz4_dep = declare_dependency(
  include_directories: include_directories('lib', is_system: true),
  link_with: static_library(
    'lz4',
    'lib/lz4.c',
    c_args: unexported,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
)
