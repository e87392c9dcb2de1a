# A plank is laid on ground whose faces differ by a fraction of a degree. It bears on ridges between
# its corners. Nothing drives it, so it comes to rest instead of rocking from one ridge to another.
odeon: 1
duration: 2
bodies:
  - name: land
    motion: static
    shape:
      type: heightfield
      size: [1.2, 1.2]
      heights: [[0, 2, 0, 1], [2, 0, 1, 0], [0, 1, 0, 2], [1, 0, 2, 0]]
      height_scale: 0.0005
  - {name: plank, shape: {type: box, size: [0.5, 0.15, 0.04]}, position: [0, 0, 0.03]}
sweep:
  bodies.plank.rpy: [[0, 0, 0], [0, 0, 0.42], [0, 0, 0.84], [0, 0, 1.26], [0, 0, 2.1], [0, 0, 2.52]]
  bodies.plank.position: [[0, 0, 0.03], [0.15, 0.2, 0.03], [-0.1, 0.25, 0.03], [-0.2, -0.1, 0.03]]
expect:
  - {signal: plank.asleep, above: 0.5}
