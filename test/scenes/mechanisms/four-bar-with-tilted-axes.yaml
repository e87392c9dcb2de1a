# A frictionless four-bar whose axes are out of parallel by up to 0.1 mm in 0.1 m keeps its energy.
odeon: 1
duration: 10
world: {sleep: false}
bodies:
  - {name: l0, position: [0, 0, 0.05], mass: 1, inertia: [0.004, 0.004, 0.004]}
  - {name: l1, position: [0.15, 0, 0.175], mass: 1, inertia: [0.004, 0.004, 0.004]}
  - {name: l2, position: [0.325, 0, 0.125], mass: 1, inertia: [0.004, 0.004, 0.004]}
joints:
  - {name: j0, type: hinge, parent: world, child: l0, anchor: [0, 0, 0], axis: [0.0009120685438, 1, 0.0008956549741]}
  - {name: j1, type: hinge, parent: l0, child: l1, anchor: [0, 0.02, 0.1], axis: [-0.0008868972645, 1, -0.0008302560097]}
  - {name: j2, type: hinge, parent: l1, child: l2, anchor: [0.3, 0.04, 0.25], axis: [0.0006709977563, 1, 0.0004719399781]}
  - {name: j3, type: hinge, parent: world, child: l2, anchor: [0.35, 0.06, 0], axis: [0.0003394608029, 1, -0.0003837270848]}
expect:
  - {signal: world.energy, during: [0, 10], near: 3.4335, tol: 0.03}
