programs = []
programs += 'thread_pool'
programs += 'text'
