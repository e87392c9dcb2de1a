# Two small gears at 1:2 on a carrier of 10 t. A torque of 5e-8 N m on 1e-9 + 4e-9 kg m^2 gives
# 10 and 20 rad/s after 1 s.
odeon: 1
duration: 1
bodies:
  - {name: t, position: [0, 0, 0], mass: 10000, inertia: [10000, 10000, 10000]}
  - {name: c, position: [0, 0, 0], mass: 0.001, inertia: [1e-09, 1e-09, 1e-09]}
  - {name: d, position: [0, 0, 0], mass: 0.001, inertia: [1e-09, 1e-09, 1e-09]}
joints:
  - {name: s, type: slider, parent: world, child: t, axis: [0, 1, 0]}
  - {name: j, type: hinge, parent: t, child: c, anchor: [0, 0, 0], axis: [0, 1, 0], motor: {mode: effort, target: 5e-08}}
  - {name: k, type: hinge, parent: t, child: d, anchor: [0, 0, 0], axis: [0, 1, 0], mimic: {joint: j, multiplier: 2}}
expect:
  - {signal: j.qd, near: 10, tol: 0.05}
  - {signal: k.qd, near: 20, tol: 0.1}
