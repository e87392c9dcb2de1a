core_dependencies += [dependency('ode'), dependency('liblz4')]

core_sources += files(
  'broad_phase.c',
  'contact_list.c',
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
  'packed_world.c',
  'pair.c',
  'pair_order.c',
  'patch.c',
  'patch_store.c',
  'query.c',
  'rebound.c',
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
