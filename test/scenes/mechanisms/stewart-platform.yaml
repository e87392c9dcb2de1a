# Six legs lengthen by 0.2 m. Each spans d = 0.6362 m across, so the top rises to h = sqrt(l^2 -
# d^2), and each bears m g l / (6 h).
odeon: 1
duration: 2
bodies:
  - {name: top, position: [0, 0, 1], mass: 50, inertia: [5, 5, 5]}
  - {name: c0, position: [0.8340474053, 0.2616940589, 0.25], mass: 0.01, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: r0, position: [0.5420090601, 0.387743515, 0.75], mass: 0.01, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: c1, position: [0.8340474053, -0.2616940589, 0.25], mass: 0.01, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: r1, position: [0.5420090601, -0.387743515, 0.75], mass: 0.01, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: c2, position: [-0.6436574056, 0.5914592115, 0.25], mass: 0.01, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: r2, position: [-0.6068002642, 0.2755218576, 0.75], mass: 0.01, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: c3, position: [-0.1903899996, 0.8531532704, 0.25], mass: 0.01, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: r3, position: [0.0647912041, 0.6632653726, 0.75], mass: 0.01, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: c4, position: [-0.1903899996, -0.8531532704, 0.25], mass: 0.01, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: r4, position: [0.0647912041, -0.6632653726, 0.75], mass: 0.01, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: c5, position: [-0.6436574056, -0.5914592115, 0.25], mass: 0.01, inertia: [0.0001, 0.0001, 0.0001]}
  - {name: r5, position: [-0.6068002642, -0.2755218576, 0.75], mass: 0.01, inertia: [0.0001, 0.0001, 0.0001]}
joints:
  - {name: u0, type: universal, parent: world, child: c0, anchor: [0.9800665778, 0.1986693308, 0], axis: [0.3962822948, 0.918128718, 0], second: {axis: [-0.7746613118, 0.3343589589, -0.536753145]}}
  - {name: s0, type: slider, parent: c0, child: r0, axis: [-0.4928084769, 0.212705768, 0.8437393326], motor: {mode: position, target: 0.2, max_speed: 0.4, max_effort: 2000}}
  - {name: b0, type: ball, parent: r0, child: top, anchor: [0.3959898875, 0.4507682431, 1]}
  - {name: u1, type: universal, parent: world, child: c1, anchor: [0.9800665778, -0.1986693308, 0], axis: [-0.3962822948, 0.918128718, 0], second: {axis: [-0.7746613118, -0.3343589589, -0.536753145]}}
  - {name: s1, type: slider, parent: c1, child: r1, axis: [-0.4928084769, -0.212705768, 0.8437393326], motor: {mode: position, target: 0.2, max_speed: 0.4, max_effort: 2000}}
  - {name: b1, type: ball, parent: r1, child: top, anchor: [0.3959898875, -0.4507682431, 1]}
  - {name: u2, type: universal, parent: world, child: c2, anchor: [-0.6620859763, 0.7494278884, 0], axis: [-0.9932639411, -0.1158738247, 0], second: {axis: [0.0977673035, -0.8380558548, -0.536753145]}}
  - {name: s2, type: slider, parent: c2, child: r2, axis: [0.06219563981, -0.5331375442, 0.8437393326], motor: {mode: position, target: 0.2, max_speed: 0.4, max_effort: 2000}}
  - {name: b2, type: ball, parent: r2, child: top, anchor: [-0.5883716935, 0.1175531807, 1]}
  - {name: u3, type: universal, parent: world, child: c3, anchor: [-0.3179806015, 0.9480972192, 0], axis: [-0.5969816464, -0.8022548933, 0], second: {axis: [0.6768940083, -0.5036968959, -0.536753145]}}
  - {name: s3, type: slider, parent: c3, child: r3, axis: [0.4306128371, -0.3204317762, 0.8437393326], motor: {mode: position, target: 0.2, max_speed: 0.4, max_effort: 2000}}
  - {name: b3, type: ball, parent: r3, child: top, anchor: [0.192381806, 0.5683214238, 1]}
  - {name: u4, type: universal, parent: world, child: c4, anchor: [-0.3179806015, -0.9480972192, 0], axis: [0.5969816464, -0.8022548933, 0], second: {axis: [0.6768940083, 0.5036968959, -0.536753145]}}
  - {name: s4, type: slider, parent: c4, child: r4, axis: [0.4306128371, 0.3204317762, 0.8437393326], motor: {mode: position, target: 0.2, max_speed: 0.4, max_effort: 2000}}
  - {name: b4, type: ball, parent: r4, child: top, anchor: [0.192381806, -0.5683214238, 1]}
  - {name: u5, type: universal, parent: world, child: c5, anchor: [-0.6620859763, -0.7494278884, 0], axis: [0.9932639411, -0.1158738247, 0], second: {axis: [0.0977673035, 0.8380558548, -0.536753145]}}
  - {name: s5, type: slider, parent: c5, child: r5, axis: [0.06219563981, 0.5331375442, 0.8437393326], motor: {mode: position, target: 0.2, max_speed: 0.4, max_effort: 2000}}
  - {name: b5, type: ball, parent: r5, child: top, anchor: [-0.5883716935, -0.1175531807, 1]}
expect:
  - {signal: top.position.z, near: 1.230479609, tol: 0.0002}
  - {signal: "s*.effort", near: 92.02924863, tol: 0.5}
  - {signal: top.asleep, near: 1, tol: 0}
