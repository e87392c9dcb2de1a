core_dependencies += dependency('ode')

subdir('collide')
