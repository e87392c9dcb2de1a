# 50 N on two surfaces of 1e6 N/m in series sinks 0.1 mm, and the ball is at rest.
odeon: 1
# It needs the files in ../shared/robots.
include: panda-light-part.yaml
materials: {default: {stiffness: 1e6}}
expect:
  - {clearance: [part, p], at: 1, near: -0.0001, tol: 0.00005}
  - {signal: part.speed, below: 0.001}
