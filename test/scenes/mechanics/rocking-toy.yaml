# A ball with its mass off centre rocks without slipping, so it keeps its swing of 1 rad.
odeon: 1
duration: 6
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - name: toy
    shape: {type: sphere, radius: 0.1}
    mass: 1
    center_of_mass: [0, 0, -0.04]
    position: [0, 0, 0.1]
    rpy: [1, 0, 0]
expect:
  - {signal: toy.rpy.x, during: [4, 6], of: max, near: 1, tol: 0.03}
