# What the manual's partial examples take for granted. manual_test.c loads each on top of this, in a
# folder that has `demos` and `test` as the repository's root does, and a `lap.csv`.
odeon: 1
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: wall, motion: static, shape: {type: box, size: [0.2, 2, 1]}, position: [3, 0, 0.5]}
  - {name: crate, shape: {type: box, size: [0.4, 0.4, 0.4]}, position: [0, 0, 0.2]}
robots:
  - {name: bot, urdf: urdf/linkage.urdf}
  - name: rover
    urdf: ../../demos/files/rover.urdf
    joints: {"*_wheel": {motor: {mode: velocity}}}
vehicles:
  - {name: car, ready: saloon, position: [0, 10, 0]}
