core_dependencies += dependency('expat')

core_sources += files(
  'geometry.c',
  'joint.c',
  'link.c',
  'messages.c',
  'paths.c',
  'urdf.c',
  'values.c',
  'visual.c',
  'xml.c',
)
