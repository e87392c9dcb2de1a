# A motor at rest holds a 50 t boom level, with a torque of m g times 7.5 m.
odeon: 1
duration: 2
world: {sleep: false}
bodies:
  - {name: boom, shape: {type: box, size: [15, 1, 1]}, mass: 50000, position: [7.5, 0, 0]}
joints:
  - {name: heel, type: hinge, parent: world, child: boom, anchor: [0, 0, 0], axis: [0, 1, 0], motor: {mode: velocity, target: 0}}
expect:
  - {signal: heel.effort, near: -3678750, tol: 4000}
  - {signal: boom.position.z, near: 0, tol: 0.0005}
