programs = ['image_and_terrain', 'mesh_file']
programs += 'yaml'
programs += 'scene_file'
programs += ['limits', 'manual', 'schema']
programs += 'urdf'
programs += 'trace'
programs += 'robot_entry'
