# With 0.213 m leg segments at 0.8 rad and 0.02 m feet the trunk is 0.3168 m high, less about 4 mm of sag.
odeon: 1
duration: 10
world: {sleep: false}
materials:
  default: {friction: 1}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
robots:
  - name: dog
    urdf: ../../../../shared/robots/unitree_ros/robots/go1_description/urdf/go1.urdf
    position: [0, 0, 0.33]
    joints:
      "*": {motor: {mode: position, kp: 200, kd: 5}}
      "*_thigh_joint": {q: 0.8}
      "*_calf_joint": {q: -1.6}
expect:
  - {signal: dog.position.z, during: [3, 10], near: 0.313, tol: 0.005}
  - {signal: dog.position.x, during: [3, 10], of: change, near: 0, tol: 0.0005}
  - {contact: [dog, ground], of: force, near: 128.52, tol: 0.5}
  - {contact: [dog/FL_foot, ground], of: force, above: 20}
  - {no_contact: [dog/trunk, ground]}
