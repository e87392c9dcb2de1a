subdir('trace')

core_sources += files(
  'body_set.c',
  'checker.c',
  'contact_count.c',
  'expectation.c',
  'pair_index.c',
  'series.c',
  'watch.c',
  'watch_clearance.c',
  'watch_contact.c',
  'watch_pairs.c',
  'watch_signal.c',
)
