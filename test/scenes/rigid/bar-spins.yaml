# The mean arm of a 400 by 10 mm face is 0.10011 m, so it slows at 0.6 g 0.10011 / 0.013342 = 44.17 rad/s^2.
# Its corners go farther in a tick than they are apart.
odeon: 1
duration: 0.1
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: bar, position: [0, 0, 0.005], angular_velocity: [0, 0, 30], shape: {type: box, size: [0.4, 0.01, 0.01]}}
expect:
  - {signal: bar.angular_velocity.z, near: 25.58, tol: 0.05}
