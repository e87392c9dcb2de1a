# A box at 40 m/s drives three plates of 1 mm against a wall. They stop there, in their order.
odeon: 1
duration: 0.1
world: {gravity: [0, 0, 0]}
bodies:
  - {name: box, position: [-0.2137, 0, 0], mass: 1, velocity: [40, 0, 0], shape: {type: box, size: [0.1, 0.1, 0.1]}}
  - {name: plate, mass: 0.01, repeat: {count: 3, spacing: [0.008, 0, 0]}, shape: {type: box, size: [0.001, 0.1, 0.1]}}
  - {name: wall, motion: static, position: [0.024, 0, 0], shape: {type: box, size: [0.001, 1, 1]}}
expect:
  - {signal: plate_0.position.x, near: 0.021, tol: 0.0003}
  - {signal: plate_1.position.x, near: 0.022, tol: 0.0003}
  - {signal: plate_2.position.x, near: 0.023, tol: 0.0003}
  - {signal: box.velocity.x, near: 0, tol: 0.01}
