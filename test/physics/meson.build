programs = ['collide', 'collide_property', 'contact', 'joint', 'motion', 'tree']
