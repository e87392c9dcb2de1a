subdir('trace')

core_sources += files(
  'body_reach.c',
  'body_set.c',
  'checker.c',
  'contact_count.c',
  'expectation.c',
  'series.c',
  'watch.c',
  'watch_clearance.c',
  'watch_contact.c',
  'watch_pairs.c',
  'watch_signal.c',
)
