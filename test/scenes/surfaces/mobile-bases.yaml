# The demo, in every solver.
odeon: 1
include: ../../../demos/files/mobile_bases.yaml
