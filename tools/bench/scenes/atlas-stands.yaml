# Atlas, with 30 joints and links from 0.01 to 84 kg, stands on servos that keep their effort limits.
odeon: 1
duration: 5
world: {sleep: false}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
robots:
  - name: atlas
    urdf: ../../../../shared/robots/drake_models/atlas/atlas_convex_hull.urdf
    position: [0, 0, 0.944]
    joints:
      "*": {motor: {mode: position}}
expect:
  - {signal: atlas.position.z, during: [0, 5], above: 0.9}
