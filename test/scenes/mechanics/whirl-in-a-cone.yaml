# A bob is pushed to the limit of its ball joint, and then set whirling along it at 60 rad/s. It stays
# on that cone, which does no work.
odeon: 1
duration: 0.5
world: {gravity: [0, 0, 0]}
bodies:
  - name: bob
    shape: {type: sphere, radius: 0.02}
    position: [0, 0, 0.5]
joints:
  - {name: socket, type: ball, parent: world, child: bob, anchor: [0, 0, 0], limits: [0, 0.3]}
timeline:
  - {at: 0, set: {bob.force.x: 1}}
  - {at: 0.15, set: {bob.force: [0, 30, 0]}}
  - {at: 0.16, set: {bob.force: [0, 0, 0]}}
expect:
  - {signal: socket.q, during: [0.2, 0.5], near: 0.3, tol: 0.003}
  - {signal: world.energy, during: [0.2, 0.5], of: change, near: 0, tol: 0.005}
