core_sources += files(
  'contacts.c',
  'rig.c',
  'rows.c',
  'runtime.c',
  'solver.c',
)
