core_dependencies += dependency('qhull_r')

core_sources += files(
  'bvh.c',
  'hull.c',
  'image.c',
  'indexing.c',
  'mass.c',
  'mesh.c',
  'shape.c',
  'solids.c',
  'terrain.c',
  'tessellate.c',
  'triangle_mesh.c',
)
