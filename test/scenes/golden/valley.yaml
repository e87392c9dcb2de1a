# A ball goes down into a valley of terrain, on a surface where it skids and on one where it rolls.
# It must neither sink nor gain energy.
odeon: 1
include: _yard.yaml
duration: 1.5
bodies:
  - name: ground
    shape:
      type: heightfield
      size: [6, 2]
      heights: [[0.6, 0.3, 0, 0, 0, 0.3, 0.6], [0.6, 0.3, 0, 0, 0, 0.3, 0.6]]
  - {name: ball, shape: {type: sphere, radius: 0.2}, position: [-2, 0.3, 0.51]}
sweep:
  materials.default.friction: [0.05, 0.6]
expect:
  - {contact: [ball, ground], of: depth, below: 0.002}
  - {signal: world.energy, during: [0, 1.5], of: change, below: 0}
golden:
  signals: [ball.position.x, ball.position.z]
  contacts: false
  every: 10
