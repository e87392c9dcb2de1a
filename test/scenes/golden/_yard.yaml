# What the scenes of this folder share. Their expectations come from mechanics, so --accept cannot
# record a wrong run. Their goldens allow 10 mm: more than the two solvers differ by, and less than
# 5% of friction or restitution does.
odeon: 1
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
golden: {absolute: 0.01, relative: 0, time: 0.004, every: 5}
