programs = []
programs += 'expect'
