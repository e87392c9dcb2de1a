# Eight touching cubes fall together, and land without a rebound.
odeon: 1
duration: 0.7
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: cube, position: [0, 0, 1.05], shape: {type: box, size: [0.1, 0.1, 0.1]}, repeat: {count: [2, 2, 2], spacing: [0.1, 0.1, 0.1]}}
expect:
  - {signal: cube_0.position.z, at: 0.4, near: 0.2652, tol: 0.004} # a first-order step lags by g t h / 2
  - {signal: "cube_*.speed", during: [0.46, 0.7], below: 0.03}
