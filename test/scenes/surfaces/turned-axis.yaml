# With no friction along the axis a box keeps the part of its velocity that lies along it. The turn is
# right-handed about the normal into the material's body: up for a box, and down for a floor.
# At 30 degrees, 1 m/s along X leaves (cos^2, cos sin) = (0.75, 0.433).
odeon: 1
duration: 1
materials:
  turned: {friction_axis: [1, 0, 1], axial_friction: 0, friction_turn: 0.5235988}
  straight: {friction_axis: [1, 0, 0], axial_friction: 0}
templates:
  - &box {shape: {type: box, size: [0.4, 0.4, 0.02]}, velocity: [1, 0, 0]}
  - &floor {motion: static, shape: {type: box, size: [4, 4, 0.2]}}
bodies:
  - {<<: *box, name: before_its_floor, material: turned, position: [0, -1, 0.01]}
  - {<<: *floor, name: plain_floor, position: [0, 0, -0.1]}
  - {<<: *box, name: after_its_floor, material: turned, position: [0, 0, 0.01]}
  - {<<: *box, name: yawed, material: straight, position: [0, 1, 0.01], rpy: [0, 0, 0.5235988]}
  - {<<: *floor, name: turned_floor, material: turned, position: [0, 5, -0.1]}
  - {<<: *box, name: plain, position: [0, 5, 0.01]}
expect:
  - {signal: "*_its_floor.velocity.x", near: 0.75, tol: 0.005}
  - {signal: "*_its_floor.velocity.y", near: 0.433, tol: 0.005}
  - {signal: yawed.velocity.y, near: 0.433, tol: 0.005}
  - {signal: plain.velocity.x, near: 0.75, tol: 0.005}
  - {signal: plain.velocity.y, near: -0.433, tol: 0.005}
