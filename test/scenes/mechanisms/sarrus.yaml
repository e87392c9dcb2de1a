# A Sarrus linkage, with two axes tilted by 0.0001 rad, moves in a straight line. With its links at
# a = atan(3/4) + 0.6 from the vertical the top is 0.5 cos a high, and by virtual work the servo
# holds 1.1 g sin a.
odeon: 1
duration: 2
bodies:
  - {name: top, position: [0, 0, 0.4], mass: 2, inertia: [0.02, 0.02, 0.02]}
  - {name: a1, position: [0.275, 0, 0.1], mass: 0.1, inertia: [0.0005, 0.0005, 0.0005]}
  - {name: a2, position: [0.275, 0, 0.3], mass: 0.1, inertia: [0.0005, 0.0005, 0.0005]}
  - {name: b1, position: [0, 0.275, 0.1], mass: 0.1, inertia: [0.0005, 0.0005, 0.0005]}
  - {name: b2, position: [0, 0.275, 0.3], mass: 0.1, inertia: [0.0005, 0.0005, 0.0005]}
joints:
  - {name: a0, type: hinge, parent: world, child: a1, anchor: [0.2, 0, 0], axis: [0, 1, 0], motor: {mode: position, max_effort: 50, max_speed: 1, target: 0.6}}
  - {name: ak, type: hinge, parent: a1, child: a2, anchor: [0.35, 0, 0.2], axis: [0.0001, 1, 0]}
  - {name: at, type: hinge, parent: a2, child: top, anchor: [0.2, 0, 0.4], axis: [0, 1, 0]}
  - {name: b0, type: hinge, parent: world, child: b1, anchor: [0, 0.2, 0], axis: [1, 0, 0]}
  - {name: bk, type: hinge, parent: b1, child: b2, anchor: [0, 0.35, 0.2], axis: [1, 0, 0.0001]}
  - {name: bt, type: hinge, parent: b2, child: top, anchor: [0, 0.2, 0.4], axis: [1, 0, 0]}
expect:
  - {signal: top.position.z, near: 0.1607415039, tol: 0.001}
  - {signal: top.position.x, near: 0, tol: 0.001}
  - {signal: a0.effort, near: -10.21816352, tol: 0.1}
  - {signal: top.asleep, near: 1, tol: 0}
