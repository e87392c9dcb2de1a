core_sources += files('timeline.c')

subdir('robot')
subdir('sensor')
subdir('vehicle')
