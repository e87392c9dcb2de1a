# Soft ground without damping returns a ball to its height. It sinks by the x at which
# k x^2 / 2 = m g (0.5 + x).
odeon: 1
duration: 1.2
materials: {foam: {stiffness: 10000}}
bodies:
  - {name: ground, motion: static, shape: {type: plane}, material: foam}
  - {name: ball, shape: {type: sphere, radius: 0.2}, mass: 10, position: [0, 0, 0.7]}
expect:
  - {signal: ball.position.z, during: [0.5, 1.2], of: max, near: 0.7, tol: 0.01}
  - {contact: [ball, ground], of: depth, near: 0.1093, tol: 0.003}
