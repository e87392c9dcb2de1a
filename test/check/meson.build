programs = ['expect']
