programs = ['batch', 'fit', 'node', 'signal', 'snapshot', 'threads']
