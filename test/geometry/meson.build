programs = ['shape']
