core_sources += files(
  'joint.c',
  'manifold_store.c',
  'materials.c',
  'packed_world.c',
  'tree.c',
  'world.c',
)
