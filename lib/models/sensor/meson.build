core_sources += files(
  'cameras.c',
  'definition.c',
  'gps.c',
  'imu.c',
  'joint_sensors.c',
  'jumps.c',
  'noise.c',
  'rays.c',
  'sensor.c',
  'touch.c',
)
