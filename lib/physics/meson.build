core_dependencies += dependency('ode')

core_sources += files(
  'broad_phase.c',
  'controller.c',
  'drive.c',
  'island.c',
  'joints.c',
  'link.c',
  'link_geometry.c',
  'look_ahead.c',
  'materials.c',
  'mover.c',
  'narrow_phase.c',
  'overlap.c',
  'pair.c',
  'patch.c',
  'query.c',
  'rigid.c',
  'servo.c',
  'sleep.c',
  'space.c',
  'touch.c',
  'tree.c',
  'tunnelling.c',
  'world.c',
)

subdir('collide')
subdir('ode')
subdir('tuned')
