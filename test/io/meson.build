programs = ['image_and_terrain', 'mesh_file']
programs = []
programs += 'yaml'
