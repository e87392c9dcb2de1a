# An unbalanced rotor at 10,000 rpm pulls with m e w^2 = 1097 N, and so breaks a bearing of 950 N,
# though the force turns a third of the way round in a tick.
odeon: 1
duration: 0.5
bodies:
  - {name: r, position: [0.001, 0, 0], mass: 1, inertia: [0.005, 0.005, 0.005], angular_velocity: [0, 0, 1047.197551], velocity: [0, 1.047197551, 0]}
joints:
  - {name: j, type: hinge, parent: world, child: r, anchor: [0, 0, 0], axis: [0, 0, 1], break_force: 950}
expect:
  - {signal: j.broken, near: 1, tol: 0}
