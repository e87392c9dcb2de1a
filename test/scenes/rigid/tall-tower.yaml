# Thirty slabs, each a few millimetres off the one below, stand still and fall asleep.
odeon: 1
duration: 1
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: b0, position: [0, 0.003, 0.05], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b1, position: [0.0020, -0.0030, 0.15], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b2, position: [0.0030, 0.0029, 0.25], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b3, position: [0.0025, -0.0027, 0.35], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b4, position: [0.0008, 0.0025, 0.45], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b5, position: [-0.0013, -0.0023, 0.55], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b6, position: [-0.0027, 0.0020, 0.65], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b7, position: [-0.0029, -0.0016, 0.75], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b8, position: [-0.0016, 0.0013, 0.85], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b9, position: [0.0005, -0.0009, 0.95], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b10, position: [0.0023, 0.0005, 1.05], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b11, position: [0.0030, -0.0000, 1.15], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b12, position: [0.0022, -0.0004, 1.25], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b13, position: [0.0003, 0.0008, 1.35], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b14, position: [-0.0017, -0.0012, 1.45], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b15, position: [-0.0029, 0.0016, 1.55], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b16, position: [-0.0027, -0.0019, 1.65], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b17, position: [-0.0011, 0.0022, 1.75], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b18, position: [0.0010, -0.0025, 1.85], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b19, position: [0.0026, 0.0027, 1.95], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b20, position: [0.0029, -0.0029, 2.05], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b21, position: [0.0018, 0.0030, 2.15], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b22, position: [-0.0002, -0.0030, 2.25], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b23, position: [-0.0021, 0.0030, 2.35], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b24, position: [-0.0030, -0.0029, 2.45], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b25, position: [-0.0024, 0.0028, 2.55], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b26, position: [-0.0006, -0.0026, 2.65], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b27, position: [0.0014, 0.0023, 2.75], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b28, position: [0.0028, -0.0020, 2.85], shape: {type: box, size: [0.3, 0.3, 0.1]}}
  - {name: b29, position: [0.0028, 0.0017, 2.95], shape: {type: box, size: [0.3, 0.3, 0.1]}}
expect:
  - {signal: b29.position.z, near: 2.95, tol: 0.0002}
  - {signal: b29.asleep, near: 1, tol: 0}
  - {signal: world.unconverged_solves, near: 0, tol: 0}
