# A motor whips a light bar from rest onto the ground: 20 N m on 0.00067 kg m2 would take its tip
# 24 mm in the first tick. It must stop at the surface from any height, and the ground must then
# bear 20 N m / 0.2 m and half of its weight; the tilt adds up to 0.6%.
odeon: 1
duration: 0.3
sweep: {bodies.ground.position.z: [-0.004, -0.008, -0.012, -0.02]}
materials: {default: {friction: 0}}
bodies:
  - {name: ground, motion: static, shape: {type: plane}, position: [0, 0, 0]}
  - {name: bar, shape: {type: box, size: [0.2, 0.02, 0.002]}, mass: 0.05, position: [0.1, 0, 0.001]}
joints:
  - {name: wrist, type: hinge, parent: world, child: bar, anchor: [0, 0, 0.001], axis: [0, 1, 0],
     motor: {mode: effort, target: 20}}
expect:
  - {clearance: [bar, ground], during: [0, 0.3], above: -0.0005}
  - {contact: [bar, ground], at: 0.3, of: force, near: 100.25, tol: 0.7}
