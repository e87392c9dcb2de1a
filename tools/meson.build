subdir('odeon')
subdir('plots')

if get_option('benchmark').enabled()
  subdir('bench')
endif
