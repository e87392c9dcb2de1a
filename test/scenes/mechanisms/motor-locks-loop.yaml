# A motor with no limit of effort drives a slider-crank into its lock at q = -2.036, and stalls.
odeon: 1
duration: 3
bodies:
  - {name: c, position: [0, 0, 0.25], mass: 1, inertia: [0.02, 0.02, 0.02]}
  - {name: r, position: [0.15, 0, 0.35], mass: 1, inertia: [0.02, 0.02, 0.02]}
  - {name: p, position: [0.3, 0, 0.2], mass: 1, inertia: [0.01, 0.01, 0.01]}
joints:
  - {name: m, type: hinge, parent: world, child: c, anchor: [0, 0, 0], axis: [0, 1, 0], motor: {mode: velocity, target: -1}}
  - {name: a, type: hinge, parent: c, child: r, anchor: [0, 0, 0.5], axis: [0, 1, 0]}
  - {name: b, type: hinge, parent: r, child: p, axis: [0, 1, 0]}
  - {name: s, type: slider, parent: world, child: p, axis: [1, 0, 0]}
expect:
  - {signal: m.q, near: -2.036, tol: 0.02}
  - {signal: m.q, during: [0, 3], above: -2.056}
  - {signal: p.position.z, during: [0, 3], near: 0.2, tol: 0.001}
