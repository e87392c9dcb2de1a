core_sources += files(
  'dynamics.c',
  'kinematics.c',
)
