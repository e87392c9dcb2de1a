# With no angular momentum in all, a wheel at 10,000 rpm turns its satellite back at w Iw / (Is +
# Iw) = 1047.2 x 0.005 / 1.405 rad/s.
odeon: 1
duration: 2
world: {step: 0.002, gravity: [0, 0, 0]}
bodies:
  - {name: s, position: [0, 0, 0], mass: 10, inertia: [1, 1.2, 1.4]}
  - {name: r, position: [0, 0, 0.2], mass: 1, inertia: [0.0025, 0.0025, 0.005]}
joints:
  - {name: j, type: hinge, parent: s, child: r, anchor: [0, 0, 0.2], axis: [0, 0, 1], motor: {mode: velocity, target: 1047.197551, max_effort: 10}}
expect:
  - {signal: s.angular_velocity.z, near: -3.726681677, tol: 0.005}
  - {signal: s.angular_velocity.x, near: 0, tol: 0.0001}
