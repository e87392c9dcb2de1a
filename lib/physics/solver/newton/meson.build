core_sources += files(
  'contacts.c',
  'law.c',
  'rows.c',
  'solver.c',
)
