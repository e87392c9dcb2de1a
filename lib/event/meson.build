core_sources += files(
  'bus.c',
  'mailbox.c',
  'scheduler.c',
  'topic.c',
)
