core_sources += files(
  'drive.c',
  'joints.c',
  'limit.c',
  'motor.c',
  'servo.c',
)
