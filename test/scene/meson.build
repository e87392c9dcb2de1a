programs = ['batch', 'fit', 'node', 'query', 'signal', 'snapshot', 'threads']
