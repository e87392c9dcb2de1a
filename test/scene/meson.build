programs = [
  'fit',
  'node',
]
programs = []
programs += 'signal'
