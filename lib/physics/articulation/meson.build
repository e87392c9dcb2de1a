core_sources += files(
  'dynamics.c',
  'energy.c',
  'integration.c',
  'kinematics.c',
  'projection.c',
  'system.c',
  'system_order.c',
  'topology.c',
)
