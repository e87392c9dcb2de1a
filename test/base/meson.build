programs = [
  'object',
]
programs += 'thread_pool'
programs += 'text'
