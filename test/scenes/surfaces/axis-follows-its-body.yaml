# Gravity pulls at 1 m/s^2 along Y, and a roller bed lets its parcel go only along X. The bed then
# turns at 0.003 rad/s, so slowly that the contact is kept from tick to tick.
odeon: 1
duration: 2
world: {gravity: [0, 1, -9.81], sleep: false}
materials:
  rollers: {friction_axis: [1, 0, 0], axial_friction: 0}
bodies:
  - {name: bed, motion: kinematic, material: rollers, shape: {type: box, size: [0.5, 0.5, 0.5]}, position: [0, 0, -0.25]}
  - {name: parcel, shape: {type: box, size: [0.4, 0.4, 0.4]}, position: [0, 0, 0.2]}
timeline:
  - {at: 0.9, set: {bed.angular_velocity.z: 0.003}}
expect:
  # The pull along the rollers grows evenly to 0.003 m/s^2 in 1 s.
  - {signal: parcel.velocity.x, at: 1.9, near: 0.0015, tol: 0.0001}
