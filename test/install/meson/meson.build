project('outside', 'c')

odeon = dependency('odeon', default_options: ['view=disabled'])
executable('outside', 'outside.c', dependencies: odeon)
