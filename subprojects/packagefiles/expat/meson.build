# For Linux, with expat's default features, as a part of the library that links it.
project('expat', 'c', version: '2.9.0', default_options: ['warning_level=0', 'werror=false'])

configure_file(
  output: 'expat_config.h',
  configuration: {
    'BYTEORDER': host_machine.endian() == 'little' ? 1234 : 4321,
    'HAVE_GETRANDOM': 1,
    'XML_CONTEXT_BYTES': 1024,
    'XML_DTD': 1,
    'XML_GE': 1,
    'XML_NS': 1,
  },
)

sources = []
foreach name : ['random_getrandom', 'xcs', 'xmlparse', 'xmlrole', 'xmltok']
  sources += 'expat/lib' / name + '.c'
endforeach

expat_dep = declare_dependency(
  include_directories: include_directories('expat/lib', is_system: true),
  link_with: static_library('expat', sources, gnu_symbol_visibility: 'hidden', pic: true),
)
