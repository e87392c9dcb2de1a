# A crate slides into a lighter one, and both come to rest.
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
golden:
  signals: [crate.position.x, crate.velocity.x, parcel.position.x, parcel.velocity.x]
  contacts: [[crate, ground], [parcel, ground]]
  absolute: 0.001
  every: 5
