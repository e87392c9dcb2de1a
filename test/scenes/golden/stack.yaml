# A belt drags a stack of trays up to its speed, in the tuned solver. Only the lowest one slips.
# At 2.943 m/s^2 they lose 0.680 m to a belt that runs at 2 m/s.
odeon: 1
include: _yard.yaml
duration: 1.5
world: {solver: tuned}
materials:
  belt: {friction: 0.15, surface_velocity: [2, 0, 0]}
bodies:
  - {name: ground, material: belt}
  - {name: tray, shape: {type: box, size: [0.6, 0.6, 0.1]}, position: [0, 0, 0.05], repeat: {count: 4, spacing: [0, 0, 0.1]}}
expect:
  - {signal: "tray_*.position.x", near: 2.32, tol: 0.02}
golden:
  signals: [tray_0.position.x, tray_3.position.x, tray_3.position.z]
  contacts: false
  every: 10
