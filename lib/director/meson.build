core_sources += files(
  'director.c',
  'draw_color.c',
  'draw_focus.c',
  'draw_list.c',
  'draw_outline.c',
  'draw_overlays.c',
  'draw_viewpoint.c',
  'frame_loop.c',
  'pacer.c',
  'scene_stack.c',
  'view.c',
  'view_input.c',
)
