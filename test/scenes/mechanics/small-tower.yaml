# Ten 2 cm cubes stand at a step of 5 ms.
odeon: 1
duration: 2
world: {step: 0.005, sleep: false}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - name: cube
    shape: {type: box, size: [0.02, 0.02, 0.02]}
    position: [0, 0, 0.01]
    repeat: {count: 10, spacing: [0.0002, 0, 0.02]}
expect:
  - {signal: cube_9.position.z, near: 0.19, tol: 0.002}
  - {signal: cube_9.position.x, near: 0.0018, tol: 0.002}
