# A hinged mallet swings down and strikes a ball, which skids and then rolls.
odeon: 1
include: _yard.yaml
duration: 1.5
materials:
  default: {restitution: 0.4}
bodies:
  - {name: head, shape: {type: sphere, radius: 0.08}, mass: 3, position: [-0.8, 0, 0.9]}
  - {name: ball, shape: {type: sphere, radius: 0.1}, mass: 1, position: [0.18, 0, 0.1]}
joints:
  - {name: pivot, type: hinge, parent: world, child: head, anchor: [0, 0, 0.9], axis: [0, 1, 0], damping: 0.1}
golden:
  signals: [pivot.q, ball.position.x, {signal: ball.angular_velocity.y, absolute: 0.005}]
  contacts: [[head, ball]]
  absolute: 0.001
  every: 5
