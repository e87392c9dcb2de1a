core_sources += files(
  'contact_list.c',
  'look_ahead.c',
  'narrow_phase.c',
  'overlap.c',
  'patch.c',
  'patch_store.c',
  'rebound.c',
  'touch.c',
  'tunnelling.c',
)
