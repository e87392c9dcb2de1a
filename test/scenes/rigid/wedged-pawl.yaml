# A pawl is wedged on a belt that runs against it. Coulomb's law has no solution here (Painleve's
# paradox), but the pawl stays out of the belt.
odeon: 1
duration: 1
materials: {default: {friction: 1}, belt: {friction: 1, surface_velocity: [-1, 0, 0]}}
bodies:
  - {name: ground, motion: static, shape: {type: plane}, material: belt}
  - {name: a, position: [0.1, 0, 0.01], mass: 10, shape: {type: sphere, radius: 0.01}}
joints:
  - {name: j, type: hinge, parent: world, child: a, anchor: [0, 0, 0.15], axis: [0, 1, 0]}
expect:
  - {signal: a.speed, during: [0, 1], below: 3}
  - {contact: [a, ground], of: depth, below: 0.003}
