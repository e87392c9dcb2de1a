# A blade swings on a frictionless hinge of a hub that turns steadily. In the hub's frame its energy is
# constant, so after 900 swings it still goes no farther than the 0.3 rad at which it began.
odeon: 1
duration: 20
world: {gravity: [0, 0, 0]}
bodies:
  - {name: hub, motion: kinematic, angular_velocity: [0, 0, 300]}
  - name: blade
    mass: 1
    inertia: [1e-4, 1e-4, 1e-4]
    position: [0.195534, 0.029552, 0]
    velocity: [-8.8656, 58.6602, 0]
    angular_velocity: [0, 0, 300]
joints:
  - {name: lag, type: hinge, parent: hub, child: blade, anchor: [0.1, 0, 0], axis: [0, 0, 1]}
expect:
  - {signal: lag.q, during: [19, 20], above: -0.605, below: 0.005}
