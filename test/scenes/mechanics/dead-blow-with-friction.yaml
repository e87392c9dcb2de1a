# A rod of 1 m lands on its end, 0.6 rad from upright, at 3 m/s. The end sticks, so the rod keeps its
# angular momentum about it: it turns at 3 v sin(0.6) / 2, and no faster in the ticks that follow.
# Each rod arrives in another part of a tick.
odeon: 1
duration: 0.02
world: {gravity: [0, 0, 0]}
materials: {default: {friction: 1.2}}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - name: rod
    shape: {type: capsule, radius: 0.0005, length: 1}
    position: [0, 0, 0.42]
    rpy: [0, 0.6, 0]
    velocity: [0, 0, -3]
    repeat: {count: 6, spacing: [0, 1, 0.001]}
expect:
  - {signal: "rod_*.angular_velocity.y", near: 2.541, tol: 0.02}
