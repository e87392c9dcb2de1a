# Far above resonance a rotor and its sprung mount keep their common centre still, so the mount
# shakes by m e / (m + M) = 0.5 mm.
odeon: 1
duration: 3
bodies:
  - {name: m, position: [0, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
  - {name: r, position: [0.001, 0, 0], mass: 1, inertia: [0.005, 0.005, 0.005]}
joints:
  - {name: s, type: slider, parent: world, child: m, anchor: [0, 0, 0], axis: [1, 0, 0], stiffness: 2000, damping: 20}
  - {name: j, type: hinge, parent: m, child: r, anchor: [0, 0, 0], axis: [0, 0, 1], motor: {mode: velocity, target: 1047.197551, max_effort: 20}}
expect:
  - {signal: s.q, of: max, during: [2, 3], near: 0.0005, tol: 5e-05}
  - {signal: j.qd, near: 1047.197551, tol: 0.5}
