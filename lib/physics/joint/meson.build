core_sources += files(
  'drive.c',
  'joints.c',
  'link.c',
  'link_geometry.c',
  'motor.c',
  'servo.c',
  'stop.c',
)
