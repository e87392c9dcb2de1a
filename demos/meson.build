# Each is NAME.c, and is also in catalogue.h.
demo_names = [
  'wrecking_ball',
  'dominoes',
  'newtons_cradle',
  'ragdolls',
  'rope_bridge',
  'friction_and_bounce',
  'falling_shapes',
  'terrain',
  'arm',
  'pouring',
  'rover',
  'mobile_bases',
  'quadruped',
  'cart_pole',
  'driving',
  'lane_change',
  'split_friction',
]

demo_sources = files('demo.c', 'demo_file.c', 'player.c', 'runner.c')
foreach name : demo_names
  demo_sources += files(name + '.c')
endforeach

demo_files = get_option('datadir') / 'odeon' / 'demos'
install_subdir('files', install_dir: demo_files, strip_directory: true)

up_from_command = '.'
foreach folder : get_option('bindir').split('/')
  up_from_command = up_from_command / '..'
endforeach

demos_dep = declare_dependency(
  include_directories: '.',
  link_with: static_library(
    'demos',
    demo_sources,
    include_directories: private_includes,
    c_args: [
      '-DDEMO_FILES_FROM_COMMAND="@0@"'.format(up_from_command / demo_files),
      '-DDEMO_FILES_IN_CHECKOUT="@0@"'.format(meson.current_source_dir() / 'files'),
      '-DDEMO_FILES_INSTALLED="@0@"'.format(get_option('prefix') / demo_files),
    ],
    link_with: odeon_libraries.get_static_lib(),
  ),
)

if has_view
  first_scene = executable('first-scene', 'first_scene.c', dependencies: odeon_view_dep)
endif
