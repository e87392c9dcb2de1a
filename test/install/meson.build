foreach kind : ['pkg-config', 'cmake', 'subproject', 'command']
  test(
    kind,
    files('check.sh'),
    args: [kind, meson.project_source_root(), meson.project_build_root(), get_option('prefix')],
    depends: [libraries, odeon_command, generated_for_install],
    suite: 'install',
    priority: kind == 'subproject' ? 1 : 0,
    timeout: 900,
  )
endforeach
