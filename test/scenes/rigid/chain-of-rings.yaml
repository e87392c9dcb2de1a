# 10 kg swings on four rings of 6 g, which must stay linked. It hangs 5 x 32 mm under the top one.
odeon: 1
duration: 2
templates:
  - &ring
    mass: 0.006
    shapes:
      - {type: capsule, radius: 0.004, length: 0.03, position: [0, 0, 0.02], rpy: [0, 1.570796, 0]}
      - {type: capsule, radius: 0.004, length: 0.03, position: [0, 0, -0.02], rpy: [0, 1.570796, 0]}
      - {type: capsule, radius: 0.004, length: 0.04, position: [0.015, 0, 0]}
      - {type: capsule, radius: 0.004, length: 0.04, position: [-0.015, 0, 0]}
bodies:
  - {<<: *ring, name: top, motion: static}
  - {<<: *ring, name: ring1, position: [0, 0, -0.032], rpy: [0, 0, 1.570796], velocity: [0.04, 0, 0]}
  - {<<: *ring, name: ring2, position: [0, 0, -0.064], velocity: [0.08, 0, 0]}
  - {<<: *ring, name: ring3, position: [0, 0, -0.096], rpy: [0, 0, 1.570796], velocity: [0.12, 0, 0]}
  - {<<: *ring, name: ring4, position: [0, 0, -0.128], velocity: [0.16, 0, 0]}
  - {<<: *ring, name: load, mass: 10, position: [0, 0, -0.160], rpy: [0, 0, 1.570796], velocity: [0.20, 0, 0]}
expect:
  - {signal: load.position.z, during: [0, 2], above: -0.1601, below: -0.157}
