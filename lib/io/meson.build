subdir('asset')

core_dependencies += dependency('yaml-0.1')

core_sources += files(
  'scene_file/source.c',
  'yaml/edit.c',
  'yaml/keys.c',
  'yaml/parse.c',
  'yaml/schema.c',
  'yaml/syntax.c',
  'yaml/tree.c',
  'yaml/values.c',
)
