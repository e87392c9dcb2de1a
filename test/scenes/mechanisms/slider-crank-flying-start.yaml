# A frictionless slider-crank starts at dead centre and 150 rad/s. Its crank has 11.25 J, and its rod, which
# turns about the piston at 37.5 rad/s, (0.001 + 0.3 x 0.1^2) x 37.5^2 / 2 = 2.81 J.
odeon: 1
duration: 1
world: {gravity: [0, 0, 0]}
templates:
  - &hinge {type: hinge, axis: [0, 0, 1]}
bodies:
  - {name: crank, mass: 1, inertia: [0.001, 0.001, 0.001], angular_velocity: [0, 0, 150]}
  - {name: rod, mass: 0.3, inertia: [1e-5, 0.001, 0.001], position: [0.15, 0, 0], velocity: [0, 3.75, 0], angular_velocity: [0, 0, -37.5]}
  - {name: piston, mass: 0.5, inertia: [1e-7, 1e-7, 1e-7], position: [0.25, 0, 0]}
joints:
  - {<<: *hinge, parent: world, child: crank}
  - {<<: *hinge, parent: crank, child: rod, anchor: [0.05, 0, 0]}
  - {<<: *hinge, parent: rod, child: piston}
  - {type: slider, parent: world, child: piston, axis: [1, 0, 0]}
expect:
  - {signal: world.energy, during: [0, 1], near: 14.06, tol: 0.14}
