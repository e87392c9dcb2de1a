# Under even pressure a face slows at 0.6 g r / k^2, for a mean radius r and a radius of gyration k.
#   disc of radius 0.1       r = 0.06667   k^2 = 0.005       78.48 rad/s^2
#   hexagon of side 0.1      r = 0.06080   k^2 = 0.004167    85.89
#   triangle of side 0.3     r = 0.07968   k^2 = 0.0075      62.53
#   rectangle 0.4 x 0.1      r = 0.10608   k^2 = 0.014167    44.07
#   square 0.4 on one of 0.2 r = 0.07652   k^2 = 0.026667    16.89
odeon: 1
duration: 0.2
templates:
  - &spun {angular_velocity: [0, 0, 30]}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {<<: *spun, name: disc, position: [0, 0, 0.01], shape: {type: cylinder, radius: 0.1, length: 0.02}}
  - <<: *spun
    name: hexagon
    position: [1, 0, 0]
    shape:
      type: convex
      points: [[0.1, 0, 0], [0.05, 0.0866, 0], [-0.05, 0.0866, 0], [-0.1, 0, 0], [-0.05, -0.0866, 0], [0.05, -0.0866, 0],
               [0.1, 0, 0.02], [0.05, 0.0866, 0.02], [-0.05, 0.0866, 0.02], [-0.1, 0, 0.02], [-0.05, -0.0866, 0.02], [0.05, -0.0866, 0.02]]
  - <<: *spun
    name: triangle
    position: [2, 0, 0]
    shape:
      type: convex
      points: [[0.1732, 0, 0], [-0.0866, 0.15, 0], [-0.0866, -0.15, 0], [0.1732, 0, 0.02], [-0.0866, 0.15, 0.02], [-0.0866, -0.15, 0.02]]
  - {<<: *spun, name: rectangle, position: [3, 0, 0.01], shape: {type: box, size: [0.4, 0.1, 0.02]}}
  - {name: post, motion: static, position: [4, 0, 0.1], shape: {type: box, size: [0.2, 0.2, 0.2]}}
  - {<<: *spun, name: tray, position: [4, 0, 0.21], shape: {type: box, size: [0.4, 0.4, 0.02]}}
expect:
  - {signal: disc.angular_velocity.z, of: change, near: -15.70, tol: 0.3}
  - {signal: hexagon.angular_velocity.z, of: change, near: -17.18, tol: 0.3}
  - {signal: triangle.angular_velocity.z, of: change, near: -12.51, tol: 0.25}
  - {signal: rectangle.angular_velocity.z, of: change, near: -8.81, tol: 0.2}
  - {signal: tray.angular_velocity.z, of: change, near: -3.378, tol: 0.07}
