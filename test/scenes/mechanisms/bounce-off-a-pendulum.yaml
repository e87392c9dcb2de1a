# A ball of 1 kg at 2 m/s strikes a pendulum of I / l^2 = 2.008 kg. With a restitution of 0.5 they
# trade an impulse of 1.5 x 2 x 2.008 / 3.008 N s.
odeon: 1
duration: 0.5
world: {gravity: [0, 0, 0]}
materials: {default: {restitution: 0.5, friction: 0}}
bodies:
  - {name: p, position: [0, 0, -1], mass: 2, shape: {type: sphere, radius: 0.1}}
  - {name: b, position: [-0.5, 0, -1], mass: 1, shape: {type: sphere, radius: 0.1}, velocity: [2, 0, 0]}
joints:
  - {name: j, type: hinge, parent: world, child: p, anchor: [0, 0, 0], axis: [0, 1, 0]}
expect:
  - {signal: b.velocity.x, near: -0.002659574468, tol: 0.02}
  - {signal: j.qd, near: -0.9973404255, tol: 0.02}
