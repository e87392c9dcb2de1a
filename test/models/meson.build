programs = []
programs += ['sensor', 'sensor_life']
