programs += 'run'
