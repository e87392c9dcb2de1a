programs = []
programs += ['sensor', 'sensor_life']
programs += ['published_robots', 'robot']
