# A toggle of two 0.5 m links, 0.005 rad from straight, holds 1 MN with a torque of 2 F l sin q =
# 5000 N m.
odeon: 1
duration: 1
world: {gravity: [0, 0, 0]}
bodies:
  - {name: l0, position: [0.01249479232, 0, 0.2496875651], mass: 1, inertia: [0.02, 0.02, 0.02]}
  - {name: l1, position: [0.01249479232, 0, 0.7490626953], mass: 1, inertia: [0.02, 0.02, 0.02]}
  - {name: ram, position: [0, 0, 0.9987502604], mass: 5, inertia: [0.1, 0.1, 0.1]}
joints:
  - {name: j0, type: hinge, parent: world, child: l0, anchor: [0, 0, 0], axis: [0, 1, 0], start: 0.05, motor: {mode: position, target: 0.005, max_speed: 0.2, max_effort: 200000}}
  - {name: j1, type: hinge, parent: l0, child: l1, anchor: [0.02498958464, 0, 0.4993751302], axis: [0, 1, 0]}
  - {name: j2, type: hinge, parent: l1, child: ram, axis: [0, 1, 0]}
  - {name: s, type: slider, parent: world, child: ram, axis: [0, 0, 1]}
timeline:
  - {at: 0, set: {ram.force: [0, 0, -1000000]}}
expect:
  - {signal: j0.q, near: 0.005, tol: 0.0002}
  - {signal: j0.effort, near: -4999.979167, tol: 200}
  - {signal: j0.reaction_force.z, near: 1000000, tol: 10000}
