# 2 N m on a ball joint's spring of 10 N m/rad turn it by 0.2 rad, about any axis.
odeon: 1
duration: 2
world: {gravity: [0, 0, 0]}
bodies:
  - {name: head, mass: 1, inertia: [0.01, 0.01, 0.01]}
joints:
  - {name: neck, type: ball, parent: world, child: head, stiffness: 10, damping: 0.6, whole_turn: true}
timeline:
  - {at: 0, set: {head.torque.x: 1.2, head.torque.z: 1.6}}
expect:
  - {signal: neck.q, near: 0.2, tol: 0.001}
