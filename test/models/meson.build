programs = []
programs += ['sensor', 'sensor_life']
programs += 'robot'
programs += ['vehicle_drive', 'vehicle_dynamics', 'vehicle_scene']
