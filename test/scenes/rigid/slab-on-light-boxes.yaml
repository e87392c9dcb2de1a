# A slab of 9 t lands at 5 m/s on 30 boxes of 1 kg. They are rigid, so it stops dead on them.
odeon: 1
duration: 0.1
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: box, position: [0, 0, 0.05], shape: {type: box, size: [0.1, 0.1, 0.1]}, mass: 1, repeat: {count: [6, 5], spacing: [0.1, 0.1, 0]}}
  - {name: slab, position: [0.25, 0.2, 0.25], velocity: [0, 0, -5], shape: {type: box, size: [0.7, 0.7, 0.2]}, mass: 9000}
expect:
  - {signal: slab.position.z, during: [0.012, 0.1], near: 0.2, tol: 0.0002}
