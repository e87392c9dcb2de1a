# A pallet with boxes, which puts whatever is joined to it in a large island.
odeon: 1
world: {sleep: false}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: pallet, shape: {type: box, size: [6, 6, 0.2]}, mass: 1000, position: [0, 0, 0.1]}
  - name: box
    shape: {type: box, size: [0.5, 0.5, 0.1]}
    mass: 100
    position: [-2, -2, 0.25]
    repeat: {count: 4, spacing: [0.6, 0, 0]}
