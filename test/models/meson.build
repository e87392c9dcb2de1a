programs = [
  'controls',
  'published_robots',
  'robot',
  'robot_state',
  'sensor',
  'sensor_jump',
  'sensor_life',
  'vehicle_drive',
  'vehicle_dynamics',
  'vehicle_ground',
  'vehicle_property',
  'vehicle_scene',
]
