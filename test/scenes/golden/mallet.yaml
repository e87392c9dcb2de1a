# A hinged mallet swings down and strikes a ball, which skids and then rolls.
# The head arrives at 3.954 m/s, as a mass of 3.012 kg. The ball leaves at 4.156 m/s, and keeps 5/7.
odeon: 1
include: _yard.yaml
duration: 1.5
materials:
  polished: {friction: 0, restitution: 0.4}
bodies:
  - {name: head, shape: {type: sphere, radius: 0.08}, mass: 3, material: polished, position: [-0.8, 0, 0.9]}
  - {name: ball, shape: {type: sphere, radius: 0.1}, mass: 1, position: [0.18, 0, 0.1]}
joints:
  - {name: pivot, type: hinge, parent: world, child: head, anchor: [0, 0, 0.9], axis: [0, 1, 0]}
expect:
  - {signal: ball.speed, near: 2.968, tol: 0.03}
golden:
  signals: [pivot.q, ball.position.x, {signal: ball.angular_velocity.y, absolute: 0.2}]
  contacts: [[head, ball]]
