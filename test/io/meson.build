programs = [
  'image_and_terrain',
  'limits',
  'manual',
  'mesh_file',
  'mesh_limits',
  'robot_entry',
  'scene_file',
  'schema',
  'trace',
  'urdf',
  'yaml',
]
