core_sources += files(
  'contact_list.c',
  'friction.c',
  'manifold.c',
  'mesh_side.c',
  'narrow_phase.c',
  'ode_narrow_phase.c',
  'overlap.c',
  'restitution.c',
  'speculative.c',
  'spread.c',
  'surface.c',
  'touch.c',
)
