# A mecanum base on cylinders of radius 0.1 m, with the grip across the turned axis. Wheel speeds of
# (vx - vy) / r on one diagonal and (vx + vy) / r on the other give vx = 0.2 and vy = 0.5 m/s.
odeon: 1
duration: 3
materials:
  left_hand: &rollers {friction: 1, axial_friction: 0, friction_axis: [0, 1, 0], friction_turn: -0.785398}
  right_hand: {<<: *rollers, friction_turn: 0.785398}
templates:
  - &wheel {mass: 1, shape: {type: cylinder, radius: 0.1, length: 0.05, rpy: [1.5707963268, 0, 0]}}
  - &axle {type: hinge, parent: base, axis: [0, 1, 0], motor: {mode: velocity, max_effort: 10}}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: base, mass: 20, position: [0, 0, 0.1], shape: {type: box, size: [0.6, 0.4, 0.1]}}
  - {<<: *wheel, name: front_left, material: left_hand, position: [0.25, 0.25, 0.1]}
  - {<<: *wheel, name: front_right, material: right_hand, position: [0.25, -0.25, 0.1]}
  - {<<: *wheel, name: rear_left, material: right_hand, position: [-0.25, 0.25, 0.1]}
  - {<<: *wheel, name: rear_right, material: left_hand, position: [-0.25, -0.25, 0.1]}
joints:
  - {<<: *axle, name: left_hand_front, child: front_left}
  - {<<: *axle, name: right_hand_front, child: front_right}
  - {<<: *axle, name: right_hand_rear, child: rear_left}
  - {<<: *axle, name: left_hand_rear, child: rear_right}
timeline:
  - {at: 0, over: 0.5, set: {"left_hand_*.target": -3, "right_hand_*.target": 7}}
expect:
  - {signal: base.velocity.x, during: [1, 3], near: 0.2, tol: 0.005}
  - {signal: base.velocity.y, during: [1, 3], near: 0.5, tol: 0.005}
  - {signal: base.rpy.z, near: 0, tol: 0.01}
