# A beam hangs from two supports until a blow breaks the older one. It then swings down by 1 m on
# the other, and keeps its energy.
odeon: 1
duration: 2
bodies:
  - {name: a, position: [0, 0, 0], mass: 10, inertia: [1, 1, 1]}
joints:
  - {name: r, type: ball, parent: world, child: a, anchor: [1, 0, 0], break_force: 70}
  - {name: l, type: ball, parent: world, child: a, anchor: [-1, 0, 0]}
timeline:
  - {at: 0.5, set: {a.force: [0, 0, -50]}}
  - {at: 0.51, set: {a.force: [0, 0, 0]}}
expect:
  - {signal: r.broken, near: 1, tol: 0}
  - {signal: a.position.z, of: min, near: -1, tol: 0.01}
  - {signal: world.energy, during: [0.6, 2], near: 0, tol: 0.5}
