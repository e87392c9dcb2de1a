# A sharp hull is pushed over uneven ground into the foot of a cliff, where three faces meet. It
# stays under 2 m/s, so a corner that is knocked at the cliff gets no deeper than a tick's travel.
odeon: 1
duration: 1
materials: {default: {friction: 0}}
bodies:
  - name: land
    motion: static
    shape:
      type: heightfield
      size: [1.5, 1]
      heights: [[0.01, 0.07, 0.07, 4], [0.09, 0.03, 0.03, 4], [0.07, 0.07, 0.03, 4]]
  - name: spike
    shape: {type: convex, points: [[0.3, 0, 0.07], [-0.3, -0.2, 0], [-0.3, 0.2, 0], [-0.18, 0, 0.33]]}
    mass: 1
    position: [-0.15, -0.08, 0.12]
    rpy: [0, 0, -0.17]
timeline:
  - {at: 0, set: {spike.force.x: 5}}
expect:
  - {contact: [spike, land], of: depth, below: 0.004}
