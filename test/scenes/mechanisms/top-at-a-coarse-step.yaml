# A level top at 10,000 rpm turns 17 rad in each tick. It stays level, and precesses at m g l / (I
# w) = 0.1874 rad/s, so after 3 s it is at y = 0.1 sin 0.562.
odeon: 1
duration: 3
world: {step: 0.01666666667}
bodies:
  - {name: r, position: [0.1, 0, 0], mass: 1, inertia: [0.005, 0.0025, 0.0025], angular_velocity: [1047.197551, 0, 0.187357199], velocity: [0, 0.0187357199, 0]}
joints:
  - {name: j, type: ball, parent: world, child: r, anchor: [0, 0, 0], axis: [1, 0, 0]}
expect:
  - {signal: r.position.z, during: [0, 3], near: 0, tol: 0.002}
  - {signal: r.position.y, near: 0.0532940228, tol: 0.002}
