core_sources += files(
  'assets.c',
  'height_table.c',
  'image_file.c',
  'import.c',
  'jpeg.c',
  'mesh_shapes.c',
  'pieces.c',
  'png.c',
  'terrain_file.c',
  'visuals.c',
)
core_dependencies += [dependency('assimp'), dependency('libpng'), dependency('libjpeg')]
