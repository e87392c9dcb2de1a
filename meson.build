project(
  'odeon',
  'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')

# Fused multiply-adds would make results depend on the processor and on the vector width.
add_project_arguments(
  '-D_XOPEN_SOURCE=700',
  '-ffp-contract=off',
  '-fno-math-errno',
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wno-missing-field-initializers',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wformat=2',
    '-Wno-format-truncation',
    '-Wfloat-conversion',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-fno-semantic-interposition',
  ),
  language: 'c',
)

# A sanitizer finds uses of a destroyed object better by itself.
if get_option('debug') and get_option('b_sanitize') == 'none'
  add_project_arguments('-DOD_KEEP_DEAD_OBJECTS', language: 'c')
endif

public_includes = include_directories('include')

subdir('lib')
subdir('demos')
subdir('tools')
subdir('examples')
subdir('test')
