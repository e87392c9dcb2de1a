# A Cardan joint bent by 30 degrees turns 20 rad/s into a speed that swings between 20 cos 30 and 20
# / cos 30.
odeon: 1
duration: 1
bodies:
  - {name: a, position: [-0.2, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
  - {name: b, position: [0.1732050808, 0.1, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
joints:
  - {name: i, type: hinge, parent: world, child: a, axis: [1, 0, 0], motor: {mode: velocity, target: 20}}
  - {name: u, type: universal, parent: a, child: b, anchor: [0, 0, 0], axis: [0, 0, 1], second: {axis: [-0.5, 0.8660254038, 0]}}
  - {name: o, type: hinge, parent: world, child: b, axis: [0.8660254038, 0.5, 0]}
expect:
  - {signal: o.qd, of: max, during: [0.1, 1], near: 23.09401077, tol: 0.05}
  - {signal: o.qd, of: min, during: [0.1, 1], near: 17.32050808, tol: 0.05}
