# A crate is pressed on the wall of a centrifuge with m w^2 r = 1125 N, so friction holds it. Nothing
# slides, so the rotor keeps its speed.
odeon: 1
duration: 2
bodies:
  - {name: t, position: [0, 0, 0], mass: 20, shapes: [{type: box, size: [0.1, 0.4, 0.4], position: [-0.55, 0, 0]}, {type: box, size: [0.1, 0.4, 0.4], position: [0.55, 0, 0]}], angular_velocity: [0, 0, 50]}
  - {name: c, position: [0.45, 0, 0], mass: 1, shape: {type: box, size: [0.1, 0.1, 0.1]}, velocity: [0, 22.5, 0], angular_velocity: [0, 0, 50]}
joints:
  - {name: j, type: hinge, parent: world, child: t, axis: [0, 0, 1]}
expect:
  - {signal: j.qd, near: 50, tol: 0.25}
  - {signal: c.position.z, near: 0, tol: 0.001}
  - {contact: [c, t], of: force, near: 1125, tol: 20}
