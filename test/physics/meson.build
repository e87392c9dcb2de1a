programs = [
  'collide',
  'collide_property',
  'contact',
  'fast_bodies',
  'joint',
  'motion',
  'ode_guard',
  'ode_hook',
  'solver',
  'surfaces',
  'threads',
  'tree',
]
