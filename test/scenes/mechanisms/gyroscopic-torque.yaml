# A servo yaws a rotor of 10,000 rpm at 2 rad/s. The pitch servo then holds I w W = 0.005 x 1047.2 x
# 2 N m.
odeon: 1
duration: 2
world: {step: 0.005}
bodies:
  - {name: o, position: [0, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
  - {name: i, position: [0, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
  - {name: r, position: [0, 0, 0], mass: 1, inertia: [0.005, 0.0025, 0.0025], angular_velocity: [1047.197551, 0, 0]}
joints:
  - {name: yaw, type: hinge, parent: world, child: o, anchor: [0, 0, 0], axis: [0, 0, 1], motor: {mode: velocity, target: 2, max_effort: 50}}
  - {name: pitch, type: hinge, parent: o, child: i, anchor: [0, 0, 0], axis: [0, 1, 0], motor: {mode: position, max_effort: 50}}
  - {name: spin, type: hinge, parent: i, child: r, anchor: [0, 0, 0], axis: [1, 0, 0]}
expect:
  - {signal: pitch.effort, during: [0.5, 2], near: 10.47197551, tol: 0.2}
  - {signal: spin.qd, near: 1047.197551, tol: 1}
  - {signal: pitch.q, during: [0.5, 2], near: 0, tol: 0.001}
