# Wheels of radius 0.17775 at 5 rad/s cover 0.88875 m each second, and the ground carries all 44.003 kg.
odeon: 1
duration: 5
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
robots:
  - name: husky
    urdf: ../../../../shared/robots/bullet3/data/husky/husky.urdf
    position: [0, 0, 0.01]
    joints:
      "*_wheel": {motor: {mode: velocity, target: 5, max_effort: 20}}
expect:
  - {signal: husky.mass, near: 44.003, tol: 0.001}
  - {signal: husky.position.x, during: [2, 5], of: change, near: 2.666, tol: 0.02}
  - {signal: husky.position.y, near: 0, tol: 0.02}
  - {contact: [husky, ground], of: force, during: [2, 5], near: 431.67, tol: 2}
