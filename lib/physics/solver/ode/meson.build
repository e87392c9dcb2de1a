core_sources += files(
  'contact_joints.c',
  'contacts.c',
  'handles.c',
  'mirror.c',
  'rows.c',
  'solver.c',
)
