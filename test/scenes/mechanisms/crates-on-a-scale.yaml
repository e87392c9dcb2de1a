# A block of 27 crates is let down on a light scale, with w = 10 rad/s and a damping ratio of 0.5.
# It sinks by g / w^2, after an overshoot of exp(-pi / sqrt 3) of that.
odeon: 1
duration: 4
bodies:
  - {name: t, position: [0, 0, -0.05], mass: 0.5, shape: {type: box, size: [1, 1, 0.1]}}
  - {name: c, shape: {type: box, size: [0.1, 0.1, 0.1]}, mass: 1, position: [-0.2, -0.2, 0.05], repeat: {count: [3, 3, 3], spacing: [0.1, 0.1, 0.1]}}
joints:
  - {name: s, type: slider, parent: world, child: t, axis: [0, 0, 1], stiffness: 2750, damping: 275}
expect:
  - {signal: s.q, near: -0.0981, tol: 0.0005}
  - {signal: s.q, of: min, near: -0.1140935898, tol: 0.003}
  - {signal: t.asleep, near: 1, tol: 0}
