programs = [
  'fit',
  'node',
]
