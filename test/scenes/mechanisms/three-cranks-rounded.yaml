# A plate coasts on three parallel cranks, of which one is 0.1 mm too long. Any two would do, and each
# pair passes a dead point. Every crank's end pulls with about m r w^2 / 3, which is 0.8 N.
odeon: 1
duration: 5
world: {gravity: [0, 0, 0]}
templates:
  - &crank {mass: 0.2, inertia: [1.7e-4, 1.7e-4, 1e-5], velocity: [0.25, 0, 0], angular_velocity: [0, 5, 0]}
  - &hinge {type: hinge, axis: [0, 1, 0]}
bodies:
  - {name: plate, mass: 1, inertia: [0.01, 0.01, 0.01], position: [0.3, 0, 0.1], velocity: [0.5, 0, 0]}
  - {<<: *crank, name: left, position: [0, 0, 0.05]}
  - {<<: *crank, name: middle, position: [0.3, 0, 0.55]}
  - {<<: *crank, name: right, position: [0.6, 0, 0.05]}
joints:
  - {<<: *hinge, name: shaft, parent: world, child: left, anchor: [0, 0, 0]}
  - {<<: *hinge, parent: left, child: plate, anchor: [0, 0, 0.1]}
  - {<<: *hinge, parent: world, child: middle, anchor: [0.3, 0, 0.5]}
  - {<<: *hinge, parent: middle, child: plate, anchor: [0.3, 0, 0.6]}
  - {<<: *hinge, parent: world, child: right, anchor: [0.6, 0, 0]}
  - {<<: *hinge, parent: right, child: plate, anchor: [0.6, 0, 0.1001]}
expect:
  - {signal: shaft.q, near: 25, tol: 0.1}
  - {signal: shaft.reaction_force.x, during: [0.1, 5], above: -20, below: 20}
