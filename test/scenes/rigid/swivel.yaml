# 20 kg hangs from a smooth hook by a frame of 20 g. Nothing resists a turn about the line of pull, so
# a torque of 1e-5 N m on 1e-5 kg m2 gives 0.5 rad/s in half a second.
odeon: 1
duration: 0.7
materials:
  default: {friction: 0}
bodies:
  - {name: hook, motion: static, shape: {type: sphere, radius: 0.005}, position: [0, 0, 0.02]}
  - name: frame
    mass: 0.02
    inertia: [1e-5, 2e-5, 1e-5]
    shapes:
      - {type: box, size: [0.06, 0.005, 0.005], position: [0, 0, 0.0275]}
      - {type: box, size: [0.06, 0.005, 0.005], position: [0, 0, -0.0275]}
      - {type: box, size: [0.005, 0.005, 0.05], position: [0.0275, 0, 0]}
      - {type: box, size: [0.005, 0.005, 0.05], position: [-0.0275, 0, 0]}
  - {name: weight, shape: {type: sphere, radius: 0.005}, mass: 20, inertia: [1, 1, 1], position: [0, 0, -0.02]}
timeline:
  - {at: 0.2, set: {frame.torque.z: 1e-5}}
expect:
  - {signal: frame.angular_velocity.z, near: 0.5, tol: 0.01}
