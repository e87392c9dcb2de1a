core_sources += files(
  'joint.c',
  'rigid.c',
)
