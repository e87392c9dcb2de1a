# Two hinged boxes on a slope of 0.556, with friction 0.6, do not creep.
odeon: 1
duration: 5
world: {sleep: false, gravity: [5, 0, -9]}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: a, position: [0, 0, 0.05], mass: 1, shape: {type: box, size: [0.2, 0.2, 0.1]}}
  - {name: b, position: [0.3, 0, 0.05], mass: 1, shape: {type: box, size: [0.2, 0.2, 0.1]}}
joints:
  - {name: j, type: hinge, parent: a, child: b, anchor: [0.15, 0, 0.05], axis: [0, 1, 0]}
expect:
  - {signal: a.position.x, of: change, during: [1, 5], near: 0, tol: 2e-05}
