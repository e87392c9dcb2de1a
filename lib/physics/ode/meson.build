core_sources += files(
  'contact_joints.c',
  'contacts.c',
  'handles.c',
  'rig.c',
  'rows.c',
  'runtime.c',
  'solver.c',
)
