# 100 kg hangs still on four 1 kg links, so the top joint carries 104 g.
odeon: 1
include: _pallet.yaml
duration: 2
bodies:
  - name: link
    shape: {type: sphere, radius: 0.04}
    mass: 1
    position: [0, 0, 2.95]
    repeat: {count: 4, spacing: [0, 0, -0.1]}
  - {name: weight, shape: {type: sphere, radius: 0.04}, mass: 100, position: [0, 0, 2.55]}
joints:
  - {name: top, type: ball, parent: pallet, child: link_0, anchor: [0, 0, 3]}
  - {type: ball, parent: link_0, child: link_1, anchor: [0, 0, 2.9]}
  - {type: ball, parent: link_1, child: link_2, anchor: [0, 0, 2.8]}
  - {type: ball, parent: link_2, child: link_3, anchor: [0, 0, 2.7]}
  - {type: ball, parent: link_3, child: weight, anchor: [0, 0, 2.6]}
expect:
  - {signal: top.reaction_force.z, during: [1, 2], near: 1020.24, tol: 3}
