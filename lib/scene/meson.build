core_sources += files(
  'camera.c',
  'light.c',
  'node.c',
  'node_life.c',
  'node_pose.c',
  'node_visual.c',
  'sketch.c',
  'sketch_widgets.c',
)
