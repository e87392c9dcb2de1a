# A belt that is slower than the threshold of sleep still carries its load.
odeon: 1
duration: 2
materials: {belt: {surface_velocity: [0.002, 0, 0]}}
bodies:
  - {name: belt, motion: static, shape: {type: plane}, material: belt}
  - {name: parcel, shape: {type: box, size: [0.2, 0.2, 0.1]}, position: [0, 0, 0.05]}
expect:
  - {signal: parcel.position.x, near: 0.004, tol: 0.00005}
