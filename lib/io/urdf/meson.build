core_sources += files(
  'gazebo.c',
  'geometry.c',
  'joint.c',
  'link.c',
  'messages.c',
  'packages.c',
  'paths.c',
  'spelling.c',
  'urdf.c',
  'values.c',
  'visual.c',
  'xacro.c',
)
