programs = ['assertions', 'findings', 'runner']
