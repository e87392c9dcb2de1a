# The top of a frictionless Sarrus linkage falls through its base to full stretch, and comes back as
# high as it began, time after time.
odeon: 1
duration: 10
templates:
  - &link {mass: 0.2, inertia: [7e-4, 7e-4, 7e-4]}
  - &about_y {type: hinge, axis: [0, 1, 0]}
  - &about_x {type: hinge, axis: [1, 0, 0]}
bodies:
  - {name: top, mass: 1, inertia: [0.01, 0.01, 0.01], position: [0, 0, 0.3]}
  - {<<: *link, name: lower1, position: [0.175, 0, 0.075]}
  - {<<: *link, name: upper1, position: [0.175, 0, 0.225]}
  - {<<: *link, name: lower2, position: [0, 0.175, 0.075]}
  - {<<: *link, name: upper2, position: [0, 0.175, 0.225]}
joints:
  - {<<: *about_y, parent: world, child: lower1, anchor: [0.1, 0, 0]}
  - {<<: *about_y, parent: lower1, child: upper1, anchor: [0.25, 0, 0.15]}
  - {<<: *about_y, parent: upper1, child: top, anchor: [0.1, 0, 0.3]}
  - {<<: *about_x, parent: world, child: lower2, anchor: [0, 0.1, 0]}
  - {<<: *about_x, parent: lower2, child: upper2, anchor: [0, 0.25, 0.15]}
  - {<<: *about_x, parent: upper2, child: top, anchor: [0, 0.1, 0.3]}
expect:
  - {signal: world.energy, during: [9, 10], near: 4.120, tol: 0.15}
