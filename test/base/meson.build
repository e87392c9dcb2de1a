programs = []
programs += 'thread_pool'
