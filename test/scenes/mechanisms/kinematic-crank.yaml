# A kinematic crank of 0.1 m at 6 rad/s drives a piston through a rod with l^2 = 0.26 m^2: x = r sin
# wt + sqrt(l^2 - r^2 cos^2 wt).
odeon: 1
duration: 2
bodies:
  - {name: k, motion: kinematic, shape: {type: sphere, radius: 0.01}, angular_velocity: [0, 6, 0]}
  - {name: rod, position: [0.25, 0, 0.05], mass: 1, inertia: [0.01, 0.01, 0.01]}
  - {name: p, position: [0.5, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
joints:
  - {name: s, type: slider, parent: world, child: p, axis: [1, 0, 0]}
  - {name: a, type: hinge, parent: rod, child: p, axis: [0, 1, 0]}
  - {name: c, type: hinge, parent: k, child: rod, anchor: [0, 0, 0.1], axis: [0, 1, 0]}
expect:
  - {signal: p.position.x, at: 0.5, near: 0.5143111097, tol: 0.0003}
  - {signal: p.position.x, at: 1.3, near: 0.6097277386, tol: 0.0003}
  - {signal: p.position.x, at: 2, near: 0.4492135713, tol: 0.0003}
