# The wobbling disc again. Its contact never opens, so restitution changes nothing.
odeon: 1
duration: 2
materials: {default: {friction: 1, restitution: 0.5}}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: disc, position: [0, 0, 0.02484885949], rpy: [0, 0.5, 0], angular_velocity: [-17.02268507, -0.0, 9.299535238], mass: 0.1, shape: {type: cylinder, radius: 0.05, length: 0.002}}
expect:
  - {signal: disc.position.z, of: mean, during: [1.5, 2], near: 0.02484885949, tol: 0.004}
