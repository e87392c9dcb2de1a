programs = ['files', 'names', 'object', 'text', 'thread_pool']
