programs = [
  'published_robots',
  'robot',
  'sensor',
  'sensor_life',
  'vehicle_drive',
  'vehicle_dynamics',
  'vehicle_ground',
  'vehicle_property',
  'vehicle_scene',
]
