programs = ['collide', 'collide_property', 'contact', 'joint', 'motion', 'ode_hook', 'solver', 'threads', 'tree']
programs += ['fast_bodies', 'surfaces']
programs += 'ode_guard'
