core_dependencies += [dependency('ode'), dependency('liblz4')]

core_sources += files(
  'controller.c',
  'materials.c',
  'packed_world.c',
  'query.c',
  'rigid.c',
  'world.c',
)

subdir('collide')
subdir('contact')
subdir('joint')
subdir('motion')
subdir('ode')
subdir('space')
subdir('tuned')
