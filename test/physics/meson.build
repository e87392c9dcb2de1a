programs = ['collide', 'collide_property', 'contact', 'joint', 'motion', 'tree']
programs += ['fast_bodies', 'surfaces']
