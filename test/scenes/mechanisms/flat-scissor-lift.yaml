# A scissor lift of three stages, folded almost flat, bears 100 kg on its top pivot. By virtual work the
# ram holds (100 x 2.5 + 2 x 4.5) g x 0.6 / 0.04, and the solver must not say that it falls short.
odeon: 1
duration: 0.3
templates:
  - &bar {mass: 1, inertia: [0.001, 0.03, 0.03]}
  - &pin {type: hinge, axis: [0, 1, 0]}
bodies:
  - {name: shoe, mass: 1, inertia: [0.01, 0.01, 0.01], position: [0.6, 0, 0]}
  - {name: load, mass: 100, inertia: [5, 5, 5], position: [0.3, 0, 0.10]}
  - {<<: *bar, name: u0, position: [0.3, 0, 0.02]}
  - {<<: *bar, name: v0, position: [0.3, 0, 0.02]}
  - {<<: *bar, name: u1, position: [0.3, 0, 0.06]}
  - {<<: *bar, name: v1, position: [0.3, 0, 0.06]}
  - {<<: *bar, name: u2, position: [0.3, 0, 0.10]}
  - {<<: *bar, name: v2, position: [0.3, 0, 0.10]}
joints:
  - {name: ram, type: slider, parent: world, child: shoe, axis: [1, 0, 0], motor: {mode: position}}
  - {<<: *pin, parent: world, child: u0, anchor: [0, 0, 0]}
  - {<<: *pin, parent: shoe, child: v0, anchor: [0.6, 0, 0]}
  - {<<: *pin, parent: u0, child: v0}
  - {<<: *pin, parent: v0, child: u1, anchor: [0, 0, 0.04]}
  - {<<: *pin, parent: u0, child: v1, anchor: [0.6, 0, 0.04]}
  - {<<: *pin, parent: u1, child: v1}
  - {<<: *pin, parent: v1, child: u2, anchor: [0, 0, 0.08]}
  - {<<: *pin, parent: u1, child: v2, anchor: [0.6, 0, 0.08]}
  - {<<: *pin, parent: u2, child: v2}
  - {<<: *pin, parent: u2, child: load}
expect:
  - {signal: ram.effort, near: -38111.8, tol: 10}
  - {signal: world.unconverged_solves, near: 0, tol: 0}
