core_sources += files(
  'contact_jacobians.c',
  'contact_results.c',
  'contacts.c',
  'law.c',
  'rows.c',
  'solver.c',
)
