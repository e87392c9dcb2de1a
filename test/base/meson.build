programs = ['files', 'names', 'object', 'roster', 'text', 'thread_pool']
