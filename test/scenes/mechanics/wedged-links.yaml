# Two links overlap by 1.3 mm at the centres of their ball joints, where no turn can part them.
# That takes no energy from their tumble, and no great force.
odeon: 1
duration: 1
world: {gravity: [0, 0, 0], sleep: false}
templates:
  - &tumbling {angular_velocity: [0, 2, 0]}
bodies:
  - {<<: *tumbling, name: hips, shape: {type: sphere, radius: 0.1}, position: [0, 0, 0.98]}
  - <<: *tumbling
    name: back
    shape: {type: capsule, radius: 0.115, length: 0.2}
    position: [0, 0, 1.16]
    velocity: [0.36, 0, 0]
  - <<: *tumbling
    name: thigh
    shape: {type: capsule, radius: 0.075, length: 0.4}
    position: [0, 0.1, 0.7]
    velocity: [-0.56, 0, 0]
joints:
  - {type: ball, parent: hips, child: back, anchor: [0, 0, 1.06]}
  - {type: ball, parent: hips, child: thigh, anchor: [0, 0.1, 0.9]}
expect:
  - {signal: world.energy, during: [0, 1], of: change, near: 0, tol: 0.03}
  - {contact: [back, thigh], of: peak_force, below: 1000}
