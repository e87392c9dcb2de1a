# A plate lands while it spins. Under even pressure the landing brakes it as its weight would have.
odeon: 1
duration: 0.2
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: plate, angular_velocity: [0, 0, 30], position: [0, 0, 0.06], shape: {type: box, size: [0.2, 0.2, 0.02]}}
expect:
  - {signal: plate.angular_velocity.z, of: change, near: -13.51, tol: 0.5}
