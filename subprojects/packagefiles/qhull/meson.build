# Only the re-entrant C library, as a part of the library that links it.
project('qhull', 'c', version: '8.0.2', default_options: ['warning_level=0', 'werror=false'])

sources = []
foreach name : [
  'geom', 'geom2', 'global', 'io', 'libqhull', 'mem', 'merge', 'poly', 'poly2', 'qset', 'random',
  'stat', 'user', 'usermem', 'userprintf',
]
  sources += 'src/libqhull_r' / name + '_r.c'
endforeach

qhull_r_dep = declare_dependency(
  include_directories: include_directories('src', is_system: true),
  link_with: static_library(
    'qhull_r',
    sources,
    c_args: '-ffp-contract=off',
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
)
