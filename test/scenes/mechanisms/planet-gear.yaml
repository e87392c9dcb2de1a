# A planet, 1 m out, turns 4 times as fast as its carrier. So 1 N m meets an inertia of 0.1 + 1 + 16
# x 0.01 kg m^2.
odeon: 1
duration: 1
bodies:
  - {name: c, position: [0, 0, 0], mass: 1, inertia: [0.1, 0.1, 0.1]}
  - {name: p, position: [1, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
joints:
  - {name: j, type: hinge, parent: world, child: c, axis: [0, 0, 1], motor: {mode: effort, target: 1}}
  - {name: k, type: hinge, parent: c, child: p, axis: [0, 0, 1], mimic: {joint: j, multiplier: 3}}
expect:
  - {signal: j.qd, near: 0.7936507937, tol: 0.002}
