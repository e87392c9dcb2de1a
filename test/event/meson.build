programs = [
  'bus',
  'scheduler',
  'threads',
]
