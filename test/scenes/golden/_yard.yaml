# What the scenes of this folder share.
odeon: 1
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
