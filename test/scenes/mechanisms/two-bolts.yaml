# A beam of 98 N hangs on two bolts that break at 70 N. Each bears half, so both hold.
odeon: 1
duration: 0.5
bodies:
  - {name: a, position: [0, 0, 0], mass: 10, inertia: [1, 1, 1]}
joints:
  - {name: l, type: fixed, parent: world, child: a, anchor: [-1, 0, 0], break_force: 70}
  - {name: r, type: fixed, parent: world, child: a, anchor: [1, 0, 0], break_force: 70}
expect:
  - {signal: l.broken, near: 0, tol: 0}
  - {signal: r.broken, near: 0, tol: 0}
  - {signal: l.reaction_force.z, near: 49.05, tol: 0.5}
  - {signal: r.reaction_force.z, near: 49.05, tol: 0.5}
