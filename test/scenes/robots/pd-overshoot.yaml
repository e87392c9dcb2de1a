# With the knee held, the leg has 0.01709 kg m2 about the thigh joint (Pinocchio). kp 35 and kd 0.5 give a damping ratio of 0.323,
# so a step of 0.1 rad overshoots by 34.2%.
odeon: 1
duration: 0.3
world: {step: 0.005, gravity: [0, 0, 0]}
robots:
  - name: dog
    urdf: ../../../../shared/robots/unitree_ros/robots/go1_description/urdf/go1.urdf
    base: fixed
    joints:
      "*": {damping: 0, friction: 0, motor: {mode: position}}
      "*_thigh_joint": {q: 0.9}
      "*_calf_joint": {q: -1.8}
      FR_thigh_joint: {motor: {kp: 35, kd: 0.5, target: 1}}
expect:
  - {signal: dog/FR_thigh_joint.q, of: max, near: 1.0342, tol: 0.003}
