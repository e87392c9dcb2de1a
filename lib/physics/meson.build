core_dependencies += [dependency('ode'), dependency('liblz4')]

core_sources += files(
  'controller.c',
)

subdir('articulation')
subdir('collide')
subdir('constraint')
subdir('contact')
subdir('edit')
subdir('motion')
subdir('ode')
subdir('solver')
subdir('space')
subdir('state')
