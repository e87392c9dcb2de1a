# A bead on a rod that turns at 3 rad/s moves out as r = 0.1 cosh 3t. The kinematic rod is the
# joint's child, so q counts backwards.
odeon: 1
duration: 1
bodies:
  - {name: k, motion: kinematic, shape: {type: sphere, radius: 0.01}, angular_velocity: [0, 0, 3]}
  - {name: a, position: [0.1, 0, 0], mass: 1, inertia: [0.001, 0.001, 0.001], velocity: [0, 0.3, 0], angular_velocity: [0, 0, 3]}
joints:
  - {name: j, type: slider, parent: a, child: k, axis: [1, 0, 0]}
expect:
  - {signal: j.q, near: -0.9067661996, tol: 0.01}
