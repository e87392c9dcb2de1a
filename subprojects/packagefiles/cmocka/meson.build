# For a POSIX system, which has all that cmocka's own build looks for.
project('cmocka', 'c', version: '1.1.5', default_options: ['warning_level=0', 'werror=false'])

arguments = ['-D_XOPEN_SOURCE=700']
foreach feature : [
  'CLOCK_GETTIME', 'CLOCK_REALTIME', 'GCC_THREAD_LOCAL_STORAGE', 'INTTYPES_H', 'SIGLONGJMP',
  'SIGNAL_H', 'STRINGS_H', 'STRSIGNAL', 'STRUCT_TIMESPEC',
]
  arguments += '-DHAVE_' + feature
endforeach

cmocka_dep = declare_dependency(
  include_directories: include_directories('include', is_system: true),
  link_with: static_library(
    'cmocka',
    'src/cmocka.c',
    c_args: arguments,
    include_directories: 'include',
  ),
)
