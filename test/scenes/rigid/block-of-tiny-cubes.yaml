# 200 flush cubes of 1 mm are a pile, and stand as 200 of 1 m do.
odeon: 1
duration: 0.5
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - name: cube
    shape: {type: box, size: [0.001, 0.001, 0.001]}
    position: [0, 0, 0.0005]
    repeat: {count: [5, 5, 8], spacing: [0.001, 0.001, 0.001]}
expect:
  - {signal: cube_199.position.z, near: 0.0075, tol: 0.00002}
