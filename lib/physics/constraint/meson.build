core_sources += files(
  'drive.c',
  'equality.c',
  'joints.c',
  'limit.c',
  'motor.c',
  'servo.c',
)
