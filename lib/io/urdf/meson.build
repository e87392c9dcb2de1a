core_dependencies += dependency('expat')

core_sources += files(
  'geometry.c',
  'joint.c',
  'link.c',
  'messages.c',
  'paths.c',
  'survey.c',
  'urdf.c',
  'values.c',
  'visual.c',
  'xml.c',
)
