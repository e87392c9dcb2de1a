# With the controller of lander_suite.c, the lander sets down softly whatever its load and height.
odeon: 1
duration: 3
bodies:
  - {name: pad, motion: static, shape: {type: plane}}
  - {name: lander, shape: {type: box, size: [1, 1, 0.5]}, mass: 100, position: [0, 0, 3]}
sweep:
  bodies.lander.mass: [100, 400]
  bodies.lander.position.z: {from: 2, to: 4}
expect:
  - {contact: [lander, pad], of: count, near: 1, tol: 0}
  - {signal: lander.speed, during: [2, 3], below: 0.5}
  - {signal: lander.position.z, near: 0.25, tol: 0.002}
