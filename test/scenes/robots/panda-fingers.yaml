# The second finger mimics the first, while the arm holds its pose.
odeon: 1
duration: 2
robots:
  - name: arm
    urdf: ../../../../shared/robots/example-robot-data/robots/panda_description/urdf/panda.urdf
    base: fixed
    joints:
      "*": {motor: {mode: position}}
      panda_joint4: {q: -2}
      panda_joint6: {q: 3.5}
timeline:
  - {at: 0.5, over: 0.5, set: {arm/panda_finger_joint1.target: 0.03}}
expect:
  - {signal: arm/panda_finger_joint1.q, near: 0.03, tol: 0.0001}
  - {signal: arm/panda_finger_joint2.q, near: 0.03, tol: 0.0001}
  - {signal: arm/panda_joint4.q, during: [0, 2], near: -2, tol: 0.0005}
  - {signal: arm/panda_joint6.q, during: [0, 2], near: 3.5, tol: 0.0005}
