# Six balls fall on each other from 10 mm apart, bounce a little, and sleep in a column.
odeon: 1
duration: 2
materials: {default: {restitution: 0.2}}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: ball, position: [0, 0, 0.06], shape: {type: sphere, radius: 0.05}, repeat: {count: 6, spacing: [0, 0, 0.11]}}
expect:
  - {contact: [ball_1, ball_2], of: depth, below: 0.002}
  - {signal: ball_5.position.z, near: 0.55, tol: 0.0002}
  - {signal: ball_5.asleep, near: 1, tol: 0}
