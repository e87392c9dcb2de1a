# Released level, a pendulum comes back to level, whatever else is in its island.
odeon: 1
include: _pallet.yaml
duration: 10
world: {step: 0.01}
bodies:
  - {name: bob, shape: {type: sphere, radius: 0.05}, mass: 1, position: [1, 0, 3]}
joints:
  - {name: pivot, type: hinge, parent: pallet, child: bob, anchor: [0, 0, 3], axis: [0, 1, 0]}
expect:
  - {signal: bob.position.z, during: [7, 10], of: max, near: 3, tol: 0.03}
