# A four-bar of 3.5 m with axes that are rounded to four digits turns, with reactions of the order of
# its weight.
odeon: 1
duration: 8
bodies:
  - {name: l0, position: [0, 0, 0.5], mass: 100, inertia: [40, 40, 40]}
  - {name: l1, position: [1.5, 0, 1.75], mass: 100, inertia: [40, 40, 40]}
  - {name: l2, position: [3.25, 0, 1.25], mass: 100, inertia: [40, 40, 40]}
joints:
  - {name: j0, type: hinge, parent: world, child: l0, anchor: [0, 0, 0], axis: [-7.312715118e-05, 1, 6.948674739e-05], motor: {mode: velocity, target: 1.58113883, max_effort: 30000}}
  - {name: j1, type: hinge, parent: l0, child: l1, anchor: [0, 0.2, 1], axis: [5.27549238e-05, 1, -4.898619485e-05]}
  - {name: j2, type: hinge, parent: l1, child: l2, anchor: [3, 0.4, 2.5], axis: [-9.129825816e-07, 1, -1.010178704e-05]}
  - {name: j3, type: hinge, parent: world, child: l2, anchor: [3.5, 0.6, 0], axis: [3.031859454e-05, 1, 5.774467023e-05]}
expect:
  - {signal: j0.q, near: 12.64911064, tol: 0.06}
  - {signal: j3.reaction_force.x, during: [0.2, 8], near: 0, tol: 9810}
  - {signal: j3.reaction_force.y, during: [0.2, 8], near: 0, tol: 9810}
  - {signal: j3.reaction_force.z, during: [0.2, 8], near: 0, tol: 9810}
