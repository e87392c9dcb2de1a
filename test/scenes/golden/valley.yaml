# A ball rolls through a valley of terrain, at two speeds.
odeon: 1
duration: 1.5
bodies:
  - name: terrain
    motion: static
    shape:
      type: heightfield
      size: [6, 2]
      heights: [[0.6, 0.3, 0, 0, 0, 0.3, 0.6], [0.6, 0.3, 0, 0, 0, 0.3, 0.6]]
  - {name: ball, shape: {type: sphere, radius: 0.2}, position: [-2, 0.3, 0.52], velocity: [0, 0, 0]}
sweep:
  bodies.ball.velocity.x: [0, 1.5]
golden:
  signals: [ball.position.x, ball.position.z]
  contacts: false
  absolute: 0.001
  every: 10
