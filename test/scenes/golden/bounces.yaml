# A thrown ball bounces through a gate and off a wall.
# It falls 0.9 m, and rises by 0.8^2 of that.
odeon: 1
include: _yard.yaml
duration: 2
materials:
  rubber: {restitution: 0.8}
bodies:
  - {name: gate, motion: static, trigger: true, shape: {type: box, size: [0.1, 2, 3]}, position: [1.5, 0, 1.5]}
  - {name: wall, motion: static, shape: {type: box, size: [0.2, 2, 3]}, position: [3, 0, 1.5]}
  - {name: ball, shape: {type: sphere, radius: 0.1}, material: rubber, position: [0, 0, 1], velocity: [3, 0, 0]}
expect:
  - {contact_order: [[ball, ground], [ball, gate], [ball, wall]]}
  - {signal: ball.position.z, during: [0.5, 1], of: max, near: 0.676, tol: 0.01}
golden:
  signals: [ball.position.x, ball.position.z, {signal: ball.angular_velocity.y, absolute: 0.2}]
