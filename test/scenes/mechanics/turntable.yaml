# The block needs 2 m/s^2 of the 5.9 that friction has, so it stays where it is on the table.
odeon: 1
duration: 6.284
bodies:
  - name: table
    motion: kinematic
    shape: {type: cylinder, radius: 1, length: 0.2}
    position: [0, 0, -0.1]
    angular_velocity: [0, 0, 2]
  - name: block
    shape: {type: box, size: [0.1, 0.1, 0.05]}
    position: [0.5, 0, 0.025]
    velocity: [0, 1, 0]
    angular_velocity: [0, 0, 2]
expect:
  - {signal: block.position.x, near: 0.5, tol: 0.001}
  - {signal: block.position.y, near: 0.0008, tol: 0.001}
