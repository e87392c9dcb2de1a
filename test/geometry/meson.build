programs = ['hull', 'mesh_mass', 'shape']
