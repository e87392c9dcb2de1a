# The hinge keeps the door 5 mm into the floor. That neither jams it nor shows as a huge load.
odeon: 1
duration: 1
bodies:
  - {name: floor, motion: static, shape: {type: plane}}
  - {name: door, shape: {type: box, size: [0.9, 0.04, 2]}, mass: 20, position: [0.45, 0, 0.995]}
joints:
  - name: hinge
    type: hinge
    parent: world
    child: door
    anchor: [0, 0, 1]
    motor: {mode: velocity, target: 1, max_effort: 200}
expect:
  - {signal: hinge.q, near: 1, tol: 0.04}
  - {signal: door.contact_force.z, during: [0.1, 1], below: 400}
