programs = [
  'fit',
  'node',
]
programs = []
programs += 'signal'
programs += 'batch'
