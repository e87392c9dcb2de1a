# A force gives a plate of 1 mm 10 m/s within one tick. It takes the next plate along, at half that.
odeon: 1
duration: 0.1
world: {gravity: [0, 0, 0]}
bodies:
  - {name: plate, mass: 1, repeat: {count: 2, spacing: [0.005, 0, 0]}, shape: {type: box, size: [0.001, 0.1, 0.1]}}
timeline:
  - {at: 0.01, set: {plate_0.force.x: 5000}}
  - {at: 0.012, set: {plate_0.force.x: 0}}
expect:
  - {signal: "*.velocity.x", near: 5, tol: 0.05}
