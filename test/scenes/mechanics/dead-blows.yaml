# Without restitution nothing rebounds: not a heavy box from a light one, nor two shapes from a wall.
odeon: 1
duration: 1.2
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: light, shape: {type: box, size: [0.3, 0.3, 0.3]}, mass: 1, position: [0, 0, 0.15]}
  - {name: heavy, shape: {type: box, size: [0.3, 0.3, 0.3]}, mass: 10, position: [0.02, 0, 2.45]}
  - name: dumbbell
    shapes:
      - {type: sphere, radius: 0.03, position: [0, -0.1, 0]}
      - {type: sphere, radius: 0.03, position: [0, 0.1, 0]}
    position: [2, 0, 1]
    velocity: [0, 0, -50]
expect:
  - {contact: [heavy, light], of: count, near: 1, tol: 0}
  - {contact: [dumbbell, ground], of: count, near: 1, tol: 0}
  - {signal: heavy.velocity.z, during: [0, 1.2], below: 0.05}
  - {signal: dumbbell.velocity.z, during: [0, 1.2], below: 0.02}
