build_note = configuration_data()
build_note.set_quoted(
  'OD_BUILD_NOTE',
  'Odeon @0@, ODE @1@, @2@ @3@, @4@'.format(
    meson.project_version(),
    dependency('ode').version(),
    cc.get_id(),
    cc.version(),
    host_machine.cpu_family(),
  ),
)
configure_file(output: 'build_note.h', configuration: build_note)

core_sources += files('diff.c', 'reader.c', 'recording.c', 'writer.c')
