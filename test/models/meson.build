programs = []
programs += ['sensor', 'sensor_life']
programs += ['vehicle_drive', 'vehicle_dynamics', 'vehicle_scene']
programs += ['published_robots', 'robot']
