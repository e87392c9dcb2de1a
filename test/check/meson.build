programs = ['crowds', 'expect']
