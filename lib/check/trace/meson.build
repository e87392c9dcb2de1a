core_sources += files(
  'comparison.c',
  'comparison_text.c',
  'event_matcher.c',
  'sampler.c',
  'trace.c',
)
