# A crate slides into a lighter one, and both come to rest.
# At 3.924 m/s^2 it has 2.923 m/s left after 0.95 m. The two share its momentum, and slide 0.697 m.
odeon: 1
include: _yard.yaml
duration: 1.5
materials:
  default: {friction: 0.4}
bodies:
  - {name: crate, shape: {type: box, size: [0.6, 0.6, 0.3]}, mass: 8, position: [0, 0, 0.15], velocity: [4, 0, 0]}
  - {name: parcel, shape: {type: box, size: [0.5, 0.4, 0.2]}, mass: 2, position: [1.5, 0, 0.1]}
expect:
  - {signal: parcel.speed, below: 0.001}
  - {signal: parcel.position.x, near: 2.197, tol: 0.02}
golden:
  signals: [crate.position.x, parcel.position.x, {signal: crate.velocity.x, absolute: 0.02}]
  contacts: false
