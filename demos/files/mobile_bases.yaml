# A mecanum base and a tracked robot. Each wheel is one sphere with anisotropic friction, and each
# track one hull whose surface moves. The rollers are only drawn.
odeon: 1
duration: 12
materials:
  default: {friction: 1}
  # The roller on the ground grips along its own axis, and rolls freely across it.
  left_hand: &mecanum {friction: 0, axial_friction: 1, friction_axis: [0, 1, 0], friction_turn: 0.785398}
  right_hand: {<<: *mecanum, friction_turn: -0.785398}
camera: {position: [3.3, -3.6, 2.1], look_at: [1.1, 0.4, 0]}
templates:
  - &roller {type: capsule, radius: 0.02, length: 0.06, color: "#2b2f36"}
  - &hub {type: cylinder, radius: 0.068, length: 0.06, rpy: [1.5708, 0, 0], color: "#c9ccd2", metallic: 0.5}
  - &left_rollers
    - *hub
    - {<<: *roller, position: [0, 0, -0.08], rpy: [-0.785, -1.571, 0]}
    - {<<: *roller, position: [-0.047, 0, -0.065], rpy: [-0.785, -0.942, 0]}
    - {<<: *roller, position: [-0.076, 0, -0.025], rpy: [-0.785, -0.314, 0]}
    - {<<: *roller, position: [-0.076, 0, 0.025], rpy: [-0.785, 0.314, 0]}
    - {<<: *roller, position: [-0.047, 0, 0.065], rpy: [-0.785, 0.942, 0]}
    - {<<: *roller, position: [0, 0, 0.08], rpy: [-0.785, 1.571, 0]}
    - {<<: *roller, position: [0.047, 0, 0.065], rpy: [-0.785, 2.199, 0]}
    - {<<: *roller, position: [0.076, 0, 0.025], rpy: [-0.785, 2.827, 0]}
    - {<<: *roller, position: [0.076, 0, -0.025], rpy: [-0.785, -2.827, 0]}
    - {<<: *roller, position: [0.047, 0, -0.065], rpy: [-0.785, -2.199, 0]}
  - &right_rollers
    - *hub
    - {<<: *roller, position: [0, 0, -0.08], rpy: [-0.785, 1.571, 0]}
    - {<<: *roller, position: [-0.047, 0, -0.065], rpy: [-0.785, 2.199, 0]}
    - {<<: *roller, position: [-0.076, 0, -0.025], rpy: [-0.785, 2.827, 0]}
    - {<<: *roller, position: [-0.076, 0, 0.025], rpy: [-0.785, -2.827, 0]}
    - {<<: *roller, position: [-0.047, 0, 0.065], rpy: [-0.785, -2.199, 0]}
    - {<<: *roller, position: [0, 0, 0.08], rpy: [-0.785, -1.571, 0]}
    - {<<: *roller, position: [0.047, 0, 0.065], rpy: [-0.785, -0.942, 0]}
    - {<<: *roller, position: [0.076, 0, 0.025], rpy: [-0.785, -0.314, 0]}
    - {<<: *roller, position: [0.076, 0, -0.025], rpy: [-0.785, 0.314, 0]}
    - {<<: *roller, position: [0.047, 0, -0.065], rpy: [-0.785, 0.942, 0]}
  - &wheel {mass: 1, shape: {type: sphere, radius: 0.1}}
  - &left_hand {<<: *wheel, material: left_hand, visuals: *left_rollers}
  - &right_hand {<<: *wheel, material: right_hand, visuals: *right_rollers}
  - &axle {type: hinge, parent: mecanum, axis: [0, 1, 0], motor: {mode: velocity, max_effort: 4}}
  - &track
    host: tracked
    mass: 4
    color: "#2b2f36"
    shape:
      type: convex
      points: [[-0.25, -0.05, -0.1], [0.25, -0.05, -0.1], [0.45, -0.05, 0.03], [0.42, -0.05, 0.08], [-0.42, -0.05, 0.08], [-0.45, -0.05, 0.03],
               [-0.25, 0.05, -0.1], [0.25, 0.05, -0.1], [0.45, 0.05, 0.03], [0.42, 0.05, 0.08], [-0.42, 0.05, 0.08], [-0.45, 0.05, 0.03]]
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: step, motion: static, position: [2.2, 1.4, 0.04], shape: {type: box, size: [2, 1.4, 0.08]}, color: "#b98a54"}
  - name: mecanum
    mass: 16
    position: [0.6, -1.2, 0.1]
    shapes:
      - {type: box, size: [0.64, 0.36, 0.08], position: [0, 0, 0.02], color: "#4f8fd0"}
      - {type: cylinder, radius: 0.05, length: 0.05, position: [0.22, 0, 0.085], color: white}
  - {<<: *left_hand, name: front_left, position: [0.86, -0.96, 0.1]}
  - {<<: *right_hand, name: front_right, position: [0.86, -1.44, 0.1]}
  - {<<: *right_hand, name: rear_left, position: [0.34, -0.96, 0.1]}
  - {<<: *left_hand, name: rear_right, position: [0.34, -1.44, 0.1]}
  - name: tracked
    mass: 22
    position: [-0.6, 1.4, 0.1]
    shapes:
      - {type: box, size: [0.66, 0.4, 0.12], position: [0, 0, 0.06], color: "#e8833a"}
      - {type: cylinder, radius: 0.05, length: 0.05, position: [0.22, 0, 0.145], color: white}
  - {<<: *track, name: left_track, position: [-0.6, 1.65, 0.1]}
  - {<<: *track, name: right_track, position: [-0.6, 1.15, 0.1]}
joints:
  - {<<: *axle, name: front_left_axle, child: front_left}
  - {<<: *axle, name: front_right_axle, child: front_right}
  - {<<: *axle, name: rear_left_axle, child: rear_left}
  - {<<: *axle, name: rear_right_axle, child: rear_right}

# With wheels of radius r at (+-a, +-b), where a + b is 0.5 m, the mecanum base wants
#   front left  (vx - vy - (a + b) w) / r      front right  (vx + vy + (a + b) w) / r
#   rear left   (vx + vy - (a + b) w) / r      rear right   (vx - vy + (a + b) w) / r
timeline:
  - {at: 0, over: 0.3, set: {front_left_axle.target: -5, front_right_axle.target: 5, rear_left_axle.target: 5, rear_right_axle.target: -5}}
  - {at: 2.4, over: 0.3, set: {front_left_axle.target: 8, front_right_axle.target: 0, rear_left_axle.target: 0, rear_right_axle.target: 8}}
  - {at: 5, over: 0.3, set: {"*_left_axle.target": -5, "*_right_axle.target": 5}}
  - {at: 11, over: 0.3, set: {"*_axle.target": 0}}

  - {at: 0, over: 0.3, set: {"*_track.surface_velocity.x": -0.5}}
  - {at: 6, over: 0.3, set: {left_track.surface_velocity.x: 0.3, right_track.surface_velocity.x: -0.3}}
  - {at: 11, over: 0.3, set: {"*_track.surface_velocity.x": 0}}
expect:
  # Sideways at 0.5 m/s, diagonally at 0.4 m/s along each axis, and then on the spot at 1 rad/s.
  - {signal: mecanum.velocity.y, during: [0.6, 2.4], near: 0.5, tol: 0.005}
  - {signal: mecanum.velocity.x, during: [0.6, 2.4], near: 0, tol: 0.005}
  - {signal: mecanum.velocity.x, during: [3, 5], near: 0.4, tol: 0.005}
  - {signal: mecanum.velocity.y, during: [3, 5], near: -0.4, tol: 0.005}
  - {signal: mecanum.rpy.z, during: [0, 5], near: 0, tol: 0.01}
  - {signal: mecanum.angular_velocity.z, during: [5.6, 11], near: 1, tol: 0.01}
  - {signal: mecanum.speed, during: [5.6, 11], below: 0.005}

  # At the tracks' speed on the level, and then 0.08 m higher.
  - {signal: tracked.velocity.x, during: [0.6, 2.5], near: 0.5, tol: 0.005}
  - {signal: tracked.position.z, during: [6, 12], near: 0.18, tol: 0.002}
  # A skid steer turns at the rate w that dissipates least. Under even pressure that minimises the
  # mean of sqrt((0.3 - w y)^2 + (w x)^2) over a track, for |x| < 0.25 and 0.2 < y < 0.3.
  - {signal: tracked.angular_velocity.z, during: [7, 11], of: mean, near: 0.98, tol: 0.05}
  - {signal: tracked.speed, during: [7, 11], below: 0.02}
