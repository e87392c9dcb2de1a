core_dependencies += dependency('ode')

core_sources += files('tree.c')

subdir('collide')
