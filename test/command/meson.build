programs = ['run']
