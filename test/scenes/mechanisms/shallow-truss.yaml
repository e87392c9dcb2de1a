# Two bars of 1 kg span 1 m with a rise of 5 mm. They stand, and thrust with 9.81 N x 0.25 m / 5 mm.
odeon: 1
duration: 1
templates:
  - &bar {mass: 1, inertia: [1e-4, 0.02, 0.02]}
  - &hinge {type: hinge, axis: [0, 1, 0]}
bodies:
  - {<<: *bar, name: left, position: [0.25, 0, 0.0025]}
  - {<<: *bar, name: right, position: [0.75, 0, 0.0025]}
joints:
  - {<<: *hinge, name: abutment, parent: world, child: left, anchor: [0, 0, 0]}
  - {<<: *hinge, parent: left, child: right, anchor: [0.5, 0, 0.005]}
  - {<<: *hinge, parent: world, child: right, anchor: [1, 0, 0]}
expect:
  - {signal: left.position.z, near: 0.0025, tol: 2e-5}
  - {signal: abutment.reaction_force.x, near: 490.5, tol: 5}
