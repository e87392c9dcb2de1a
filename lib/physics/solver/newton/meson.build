core_sources += files(
  'contact_jacobians.c',
  'contact_results.c',
  'contacts.c',
  'geometric_stiffness.c',
  'law.c',
  'rows.c',
  'solver.c',
)
