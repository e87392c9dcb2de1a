# A flyball on an arm of 0.2 m at 12 rad/s settles where cos q = g / (w^2 l).
odeon: 1
duration: 4
world: {step: 0.002}
bodies:
  - {name: h, position: [0, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
  - {name: m, position: [0.05910404133, 0, -0.1910672978], mass: 1, inertia: [1e-06, 1e-06, 1e-06]}
joints:
  - {name: s, type: hinge, parent: world, child: h, anchor: [0, 0, 0], axis: [0, 0, 1], motor: {mode: velocity, target: 12, max_effort: 5}}
  - {name: a, type: hinge, parent: h, child: m, anchor: [0, 0, 0], axis: [0, -1, 0], start: 0.3, damping: 0.2}
expect:
  - {signal: a.q, near: 1.223214757, tol: 0.005}
