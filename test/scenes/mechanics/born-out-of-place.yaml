# What starts in the ground or past its stop is put right, and keeps no speed from it.
odeon: 1
duration: 2
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: crumb, shape: {type: box, size: [0.006, 0.004, 0.004]}, position: [0, 0, 0.0012]}
  - name: hull
    shape:
      type: convex
      points: [[-0.4, -0.25, -0.25], [-0.4, -0.25, 0.25], [-0.4, 0.25, -0.25], [-0.4, 0.25, 0.25],
               [0.4, -0.25, -0.25], [0.4, -0.25, 0.25], [0.4, 0.25, -0.25], [0.4, 0.25, 0.25]]
    position: [2, 0, 0.1]
  - {name: slide, shape: {type: sphere, radius: 0.1}, position: [0, 3, 1]}
joints:
  - {name: rail, type: slider, parent: world, child: slide, axis: [1, 0, 0], limits: [0.1, 2]}
expect:
  - {signal: crumb.position.z, during: [0, 2], below: 0.0025}
  - {signal: hull.position.x, near: 2, tol: 0.005}
  - {signal: hull.position.z, near: 0.25, tol: 0.001}
  - {signal: rail.q, near: 0.1, tol: 0.002}
