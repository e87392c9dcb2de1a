programs = [
  'frame_loop',
  'removal',
  'scene_stack',
]
