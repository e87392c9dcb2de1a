# Two cars brake hard from 80 km/h with their left wheels on ice, and both drivers steer for their
# lane. Locked wheels have no grip left to resist the uneven braking, so that car spins.
odeon: 1
duration: 8
materials:
  default: {friction: 1}
  ice: {friction: 0.04}    # 0.2 with a tyre: friction combines by the geometric mean
camera: {position: [-23, 0, 7], look_at: [-8, 0, 0], follow: with_abs}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - &ice
    name: left_ice
    motion: static
    material: ice
    position: [50, 5.5, 0]
    shape: {type: box, size: [100, 3, 0.002]}
    color: [0.72, 0.88, 0.97]
  - {<<: *ice, name: right_ice, position: [50, -2.5, 0]}
vehicles:
  - &car
    name: with_abs
    ready: saloon
    position: [-8, 4, 0]
    velocity: [22.2, 0, 0]
    color: [0.16, 0.55, 0.33]
    driver: {path: [[0, 4], [100, 4]], preview: 0.4}
  - <<: *car
    name: without_abs
    abs: false
    position: [-8, -4, 0]
    color: [0.78, 0.22, 0.18]
    driver: {path: [[0, -4], [100, -4]], preview: 0.4}
timeline:
  - {at: 0.5, over: 0.3, set: {with_abs.brake: 1, without_abs.brake: 1}}
expect:
  - {signal: with_abs.rpy.z, during: [0, 8], near: 0, tol: 0.15}
  - {signal: with_abs/driver.offset, during: [0, 8], near: 0, tol: 0.7}
  - {signal: with_abs.speed, below: 0.01}
  - {signal: without_abs.rpy.z, of: min, below: -1.57}
