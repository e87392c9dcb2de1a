# Five stages of -1:4 make -1:1024. A friction of 512 N m at the output takes 0.5 N m at the motor.
odeon: 1
duration: 6
bodies:
  - {name: g0, position: [0, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
  - {name: g1, position: [1, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
  - {name: g2, position: [2, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
  - {name: g3, position: [3, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
  - {name: g4, position: [4, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
  - {name: g5, position: [5, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
joints:
  - {name: j0, type: hinge, parent: world, child: g0, axis: [0, 0, 1], motor: {mode: velocity, target: 200, max_effort: 1}}
  - {name: j1, type: hinge, parent: world, child: g1, axis: [0, 0, 1], mimic: {joint: j0, multiplier: -0.25}}
  - {name: j2, type: hinge, parent: world, child: g2, axis: [0, 0, 1], mimic: {joint: j1, multiplier: -0.25}}
  - {name: j3, type: hinge, parent: world, child: g3, axis: [0, 0, 1], mimic: {joint: j2, multiplier: -0.25}}
  - {name: j4, type: hinge, parent: world, child: g4, axis: [0, 0, 1], mimic: {joint: j3, multiplier: -0.25}}
  - {name: j5, type: hinge, parent: world, child: g5, axis: [0, 0, 1], mimic: {joint: j4, multiplier: -0.25}, friction: 512}
expect:
  - {signal: j0.effort, near: 0.5, tol: 0.005}
  - {signal: j5.qd, near: -0.1953125, tol: 0.001}
