# Three stages of bars with l^2 = 0.73 m^2 are drawn in to a width of w = 0.7 m, so each is h =
# sqrt(0.24) m high and the top pivot is at 2.5 h. Their potential energy is 18 g h, so the ram
# holds 18 g w / h.
odeon: 1
duration: 2
bodies:
  - {name: u0, position: [0.4, 0, 0.15], mass: 2, inertia: [0.15, 0.15, 0.15]}
  - {name: v0, position: [0.4, 0, 0.15], mass: 2, inertia: [0.15, 0.15, 0.15]}
  - {name: u1, position: [0.4, 0, 0.45], mass: 2, inertia: [0.15, 0.15, 0.15]}
  - {name: v1, position: [0.4, 0, 0.45], mass: 2, inertia: [0.15, 0.15, 0.15]}
  - {name: u2, position: [0.4, 0, 0.75], mass: 2, inertia: [0.15, 0.15, 0.15]}
  - {name: v2, position: [0.4, 0, 0.75], mass: 2, inertia: [0.15, 0.15, 0.15]}
  - {name: shoe, position: [0.8, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01]}
joints:
  - {name: foot, type: hinge, parent: world, child: u0, anchor: [0, 0, 0], axis: [0, 1, 0]}
  - {name: ram, type: slider, parent: world, child: shoe, anchor: [0.8, 0, 0], axis: [1, 0, 0], motor: {mode: position, target: -0.1, max_speed: 0.2, max_effort: 200000}}
  - {name: pin, type: hinge, parent: shoe, child: v0, anchor: [0.8, 0, 0], axis: [0, 1, 0]}
  - {name: x0, type: hinge, parent: u0, child: v0, anchor: [0.4, 0, 0.15], axis: [-0.0001, 1, 0]}
  - {name: x1, type: hinge, parent: u1, child: v1, anchor: [0.4, 0, 0.45], axis: [0, 1, 0]}
  - {name: l1, type: hinge, parent: v0, child: u1, anchor: [0, 0, 0.3], axis: [0, 1, 0]}
  - {name: r1, type: hinge, parent: u0, child: v1, anchor: [0.8, 0, 0.3], axis: [0, 1, 0]}
  - {name: x2, type: hinge, parent: u2, child: v2, anchor: [0.4, 0, 0.75], axis: [0.0001, 1, 0]}
  - {name: l2, type: hinge, parent: v1, child: u2, anchor: [0, 0, 0.6], axis: [0, 1, 0]}
  - {name: r2, type: hinge, parent: u1, child: v2, anchor: [0.8, 0, 0.6], axis: [0, 1, 0]}
expect:
  - {signal: u2.position.z, near: 1.224744871, tol: 0.005}
  - {signal: ram.effort, near: -252.309691, tol: 3.5316}
