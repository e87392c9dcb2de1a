core_sources += files(
  'bus.c',
  'scheduler.c',
  'topic.c',
)
