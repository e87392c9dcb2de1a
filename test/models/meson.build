programs = []
programs += ['sensor', 'sensor_life']
programs += 'robot'
