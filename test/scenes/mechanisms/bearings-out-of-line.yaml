# A small rotor coasts in two bearings that are 10 mm apart, and 0.1 mm out of line.
odeon: 1
duration: 4
bodies:
  - {name: rotor, mass: 0.01, inertia: [1e-7, 1e-7, 1e-7], angular_velocity: [100, 0, 0]}
joints:
  - {name: near, type: hinge, parent: world, child: rotor, anchor: [-0.005, 0, 0], axis: [1, 0, 0]}
  - {name: far, type: hinge, parent: world, child: rotor, anchor: [0.005, 0, 0.0001], axis: [1, 0, 0]}
expect:
  - {signal: near.qd, near: 100, tol: 0.1}
