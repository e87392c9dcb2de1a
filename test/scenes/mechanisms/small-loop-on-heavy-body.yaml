# A four-bar of 1 g links on a slide of 100 t turns at the 10 rad/s of its motor.
odeon: 1
duration: 2
bodies:
  - {name: h, position: [0, 0, 0], mass: 100000, inertia: [1000000, 1000000, 1000000]}
  - {name: a, position: [0, 0, 0.005], mass: 0.001, inertia: [1e-08, 1e-08, 1e-08]}
  - {name: b, position: [0.015, 0, 0.0175], mass: 0.001, inertia: [1e-07, 1e-07, 1e-07]}
  - {name: c, position: [0.0325, 0, 0.0125], mass: 0.001, inertia: [1e-07, 1e-07, 1e-07]}
joints:
  - {name: s, type: slider, parent: world, child: h, axis: [1, 0, 0]}
  - {name: j0, type: hinge, parent: h, child: a, anchor: [0, 0, 0], axis: [0, 1, 0], motor: {mode: velocity, target: 10, max_effort: 0.01}}
  - {name: j1, type: hinge, parent: a, child: b, anchor: [0, 0, 0.01], axis: [0, 1, 0]}
  - {name: j2, type: hinge, parent: b, child: c, anchor: [0.03, 0, 0.025], axis: [0, 1, 0]}
  - {name: j3, type: hinge, parent: h, child: c, anchor: [0.035, 0, 0], axis: [0, 1, 0]}
expect:
  - {signal: j0.q, near: 20, tol: 0.05}
