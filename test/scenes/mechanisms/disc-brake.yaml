# A pad presses with 101 N, 0.08 m from the axis of a disc of 0.01 kg m^2 at 10,000 rpm. That slows
# it by mu N r / I = 484.8 rad/s each second.
odeon: 1
duration: 1
bodies:
  - {name: r, position: [0, 0, 0], mass: 2, shape: {type: cylinder, radius: 0.1, length: 0.02}, angular_velocity: [0, 0, 1047.197551]}
  - {name: p, position: [0.08, 0, 0.02], mass: 0.1, shape: {type: sphere, radius: 0.01}}
joints:
  - {name: j, type: hinge, parent: world, child: r, anchor: [0, 0, 0], axis: [0, 0, 1]}
  - {name: s, type: slider, parent: world, child: p, axis: [0, 0, 1], motor: {mode: effort, target: -100}}
expect:
  - {signal: j.qd, near: 562.3975512, tol: 5}
  - {signal: s.q, during: [0, 1], near: 0, tol: 0.0002}
