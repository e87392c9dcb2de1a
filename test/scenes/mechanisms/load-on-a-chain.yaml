# 100 kg on a chain of 1 kg and 1 m is a pendulum. From 0.1 m/s it swings out by v sqrt(l / g),
# which it reaches again after one and a quarter periods.
odeon: 1
duration: 2.51
bodies:
  - {name: l0, position: [0, 0, -0.05], mass: 0.1, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: l1, position: [0, 0, -0.15], mass: 0.1, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: l2, position: [0, 0, -0.25], mass: 0.1, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: l3, position: [0, 0, -0.35], mass: 0.1, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: l4, position: [0, 0, -0.45], mass: 0.1, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: l5, position: [0, 0, -0.55], mass: 0.1, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: l6, position: [0, 0, -0.65], mass: 0.1, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: l7, position: [0, 0, -0.75], mass: 0.1, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: l8, position: [0, 0, -0.85], mass: 0.1, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: l9, position: [0, 0, -0.95], mass: 0.1, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: load, position: [0, 0, -1], mass: 100, inertia: [1, 1, 1], velocity: [0.1, 0, 0]}
joints:
  - {name: j0, type: ball, parent: world, child: l0, anchor: [0, 0, 0]}
  - {name: j1, type: ball, parent: l0, child: l1, anchor: [0, 0, -0.1]}
  - {name: j2, type: ball, parent: l1, child: l2, anchor: [0, 0, -0.2]}
  - {name: j3, type: ball, parent: l2, child: l3, anchor: [0, 0, -0.3]}
  - {name: j4, type: ball, parent: l3, child: l4, anchor: [0, 0, -0.4]}
  - {name: j5, type: ball, parent: l4, child: l5, anchor: [0, 0, -0.5]}
  - {name: j6, type: ball, parent: l5, child: l6, anchor: [0, 0, -0.6]}
  - {name: j7, type: ball, parent: l6, child: l7, anchor: [0, 0, -0.7]}
  - {name: j8, type: ball, parent: l7, child: l8, anchor: [0, 0, -0.8]}
  - {name: j9, type: ball, parent: l8, child: l9, anchor: [0, 0, -0.9]}
  - {name: j10, type: ball, parent: l9, child: load, anchor: [0, 0, -1]}
expect:
  - {signal: load.position.x, near: 0.03192754284, tol: 0.002}
  - {signal: j0.reaction_force.z, near: 990.81, tol: 20}
