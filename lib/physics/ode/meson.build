core_sources += files(
  'contacts.c',
  'handles.c',
  'rig.c',
  'rows.c',
  'runtime.c',
  'solver.c',
)
