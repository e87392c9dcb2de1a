# No point of these is faster than 4 mm/s, but none is at rest, so none may fall asleep.
odeon: 1
duration: 10
bodies:
  - {name: wheel, shape: {type: cylinder, radius: 0.0005, length: 0.0002}, angular_velocity: [0, 0, 5]}
  - {name: door, mass: 0.2, shape: {type: box, size: [0.1, 0.02, 0.1]}, position: [1.05, 0, 0]}
  - {name: piston, mass: 1, shape: {type: box, size: [0.1, 0.1, 0.1]}, position: [2, 0, 0]}
joints:
  - {name: axle, type: hinge, parent: world, child: wheel, anchor: [0, 0, 0], axis: [0, 0, 1]}
  - {name: closer, type: hinge, parent: world, child: door, anchor: [1, 0, 0], axis: [0, 0, 1],
     stiffness: 0.1, damping: 0.5, rest: 0.1}
  - {name: dashpot, type: slider, parent: world, child: piston, axis: [0, 0, 1], damping: 3000}
expect:
  - {signal: axle.q, near: 50, tol: 0.01}
  - {signal: closer.q, near: 0.08647, tol: 0.0002}     # 0.1 (1 - exp(-k t / c))
  - {signal: dashpot.q, near: -0.0327, tol: 0.0001}    # m g t / c
