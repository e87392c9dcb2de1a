programs = ['batch', 'contact', 'fit', 'node', 'query', 'signal', 'sleep', 'snapshot', 'threads']
