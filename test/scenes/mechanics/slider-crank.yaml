# An unlimited motor turns a crank at exactly its speed, and the piston's stroke is twice the throw.
odeon: 1
duration: 2
world: {step: 0.01}
bodies:
  - {name: crank, shape: {type: box, size: [0.1, 0.02, 0.02]}, mass: 0.5, position: [0.05, 0, 0]}
  - {name: rod, shape: {type: box, size: [0.3, 0.02, 0.02]}, mass: 0.3, position: [0.25, 0, 0]}
  - {name: piston, shape: {type: box, size: [0.05, 0.05, 0.05]}, mass: 1, position: [0.4, 0, 0]}
joints:
  - {name: shaft, type: hinge, parent: world, child: crank, anchor: [0, 0, 0], axis: [0, 1, 0], motor: {mode: velocity, target: 6}}
  - {type: hinge, parent: crank, child: rod, anchor: [0.1, 0, 0], axis: [0, 1, 0]}
  - {type: hinge, parent: rod, child: piston, anchor: [0.4, 0, 0], axis: [0, 1, 0]}
  - {name: bore, type: slider, parent: world, child: piston, axis: [1, 0, 0]}
expect:
  - {signal: shaft.q, near: 12, tol: 0.002}
  - {signal: bore.q, of: min, near: -0.2, tol: 0.002}
