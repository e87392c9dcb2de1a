# A door of 20 kg on two hinges that are 0.1 mm out of line coasts freely. Each bears half its weight,
# and sideways at most 55 N against its moment and 18 N against its swing.
odeon: 1
duration: 5
bodies:
  - {name: d, position: [0.45, 0, 1], mass: 20, inertia: [6.7, 8, 1.35], angular_velocity: [0, 0, 2], velocity: [0, 0.9, 0]}
joints:
  - {name: a, type: hinge, parent: world, child: d, anchor: [0, 0, 0.2], axis: [0, 0, 1]}
  - {name: b, type: hinge, parent: world, child: d, anchor: [0.0001, 0, 1.8], axis: [0, 0, 1]}
expect:
  - {signal: a.qd, during: [0.1, 5], near: 2, tol: 0.04}
  - {signal: b.reaction_force.x, during: [0.1, 5], near: 0, tol: 73}
  - {signal: b.reaction_force.z, during: [0.1, 5], near: 98.1, tol: 1}
