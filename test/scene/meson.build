programs = [
  'batch',
  'body',
  'contact',
  'fit',
  'node',
  'query',
  'signal',
  'sleep',
  'snapshot',
  'threads',
]
