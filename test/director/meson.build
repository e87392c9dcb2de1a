programs = []
