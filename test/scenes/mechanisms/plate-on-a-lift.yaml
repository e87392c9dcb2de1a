# 10 kg hangs by four symmetric welds from a kinematic body that speeds upwards at 10 m/s2. Each bears
# a quarter of 10 x 19.81 N.
odeon: 1
duration: 0.5
templates:
  - &weld {type: fixed, parent: lift, child: plate, break_force: 60}
bodies:
  - {name: lift, motion: kinematic}
  - {name: plate, mass: 10, inertia: [1, 1, 1]}
joints:
  - {<<: *weld, name: weld1, anchor: [0.5, 0.5, 0]}
  - {<<: *weld, name: weld2, anchor: [-0.5, 0.5, 0]}
  - {<<: *weld, name: weld3, anchor: [0.5, -0.5, 0]}
  - {<<: *weld, name: weld4, anchor: [-0.5, -0.5, 0]}
timeline:
  - {at: 0, over: 0.6, set: {lift.velocity.z: 6}}
expect:
  - {signal: weld*.reaction_force.z, near: 49.525, tol: 0.05}
