# With `hulls` the same bowl is solid, so the ball rests on the level of its rim.
odeon: 1
duration: 0.5
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: ball, position: [0.0, 0.0, 0.15], mass: 0.02, shape: {type: sphere, radius: 0.015}}
robots:
  - {name: bowl, urdf: bowl.urdf, hulls: "*"}
expect:
  - {signal: ball.position.z, near: 0.095, tol: 0.0005}
