programs = ['collide', 'collide_property', 'tree']
