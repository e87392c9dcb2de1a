# A Husky drives through 500 cartons, stacked five high. Robot and cartons make one island.
odeon: 1
duration: 6
world: {sleep: false}
camera: {position: [-1.6, -2.2, 1.7], look_at: [1.5, 0, 0.3]}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - name: carton
    shape: {type: box, size: [0.2, 0.2, 0.2]}
    mass: 0.1
    position: [1, -0.909, 0.1]
    repeat: {count: [10, 10, 5], spacing: [0.202, 0.202, 0.2]}
robots:
  - name: husky
    urdf: ../../../../shared/robots/bullet3/data/husky/husky.urdf
    position: [0, 0, 0.01]
    joints:
      "*_wheel": {motor: {mode: velocity, target: 5, max_effort: 40}}
expect:
  - {signal: husky.position.x, above: 3}
