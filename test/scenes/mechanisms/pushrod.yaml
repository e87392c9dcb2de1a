# A servo works a loaded flap through a rod of 1 m, on horns of 8 mm. They make a parallelogram, so the
# flap turns as far as the servo, and the rod bears 0.08 N m / (8 mm cos 0.5).
odeon: 1
duration: 2
templates:
  - &hinge {type: hinge, axis: [0, 1, 0]}
bodies:
  - {name: horn, mass: 0.005, inertia: [1e-6, 1e-6, 1e-6]}
  - {name: rod, mass: 0.002, inertia: [1e-7, 1.7e-4, 1.7e-4], position: [0.5, 0, 0.008]}
  - {name: flap, mass: 0.05, inertia: [1e-4, 1e-4, 1e-4], position: [1, 0, 0]}
joints:
  - {<<: *hinge, parent: world, child: horn, motor: {mode: position, target: 0.5, max_speed: 2}}
  - {<<: *hinge, parent: horn, child: rod, anchor: [0, 0, 0.008]}
  - {<<: *hinge, name: clevis, parent: rod, child: flap, anchor: [1, 0, 0.008]}
  - {<<: *hinge, name: pivot, parent: world, child: flap}
timeline:
  - {at: 0, set: {flap.torque.y: -0.08}}
expect:
  - {signal: pivot.q, near: 0.5, tol: 0.001}
  - {signal: clevis.reaction_force.x, near: 11.395, tol: 0.05}
