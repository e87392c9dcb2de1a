programs = [
  'frame_loop',
  'scene_stack',
]
