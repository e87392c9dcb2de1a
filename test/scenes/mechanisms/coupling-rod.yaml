# A motor turns one of three cranks in a row, slowly and under gravity. All are at a dead point together
# twice a turn, where the rod's weight must not push them into another branch.
odeon: 1
duration: 7
templates:
  - &crank {mass: 0.2, inertia: [1.7e-4, 1.7e-4, 1e-5]}
  - &hinge {type: hinge, axis: [0, 1, 0]}
bodies:
  - {name: rod, mass: 1, inertia: [0.01, 0.01, 0.01], position: [0.3, 0, 0.1]}
  - {<<: *crank, name: front, position: [0, 0, 0.05]}
  - {<<: *crank, name: middle, position: [0.3, 0, 0.05]}
  - {<<: *crank, name: rear, position: [0.6, 0, 0.05]}
joints:
  - {<<: *hinge, parent: world, child: front, anchor: [0, 0, 0], motor: {mode: velocity, target: 1, max_effort: 5}}
  - {<<: *hinge, parent: front, child: rod, anchor: [0, 0, 0.1]}
  - {<<: *hinge, parent: world, child: middle, anchor: [0.3, 0, 0]}
  - {<<: *hinge, parent: middle, child: rod, anchor: [0.3, 0, 0.1]}
  - {<<: *hinge, name: axle, parent: world, child: rear, anchor: [0.6, 0, 0]}
  - {<<: *hinge, parent: rear, child: rod, anchor: [0.6, 0, 0.1]}
expect:
  - {signal: axle.q, near: 7, tol: 0.02}
