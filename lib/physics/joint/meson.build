core_sources += files(
  'drive.c',
  'joints.c',
  'link.c',
  'link_geometry.c',
  'servo.c',
)
