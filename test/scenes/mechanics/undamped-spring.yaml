# A spring of 1 Hz and a motor with the same gain keep their swing, since no damping is named.
odeon: 1
duration: 4
world: {gravity: [0, 0, 0]}
bodies:
  - {name: slide, shape: {type: sphere, radius: 0.1}, mass: 1}
  - {name: bob, shape: {type: sphere, radius: 0.001}, mass: 1, position: [1, 5, 0]}
joints:
  - {name: rail, type: slider, parent: world, child: slide, stiffness: 39.4784, rest: 0.5}
  - name: pivot
    type: hinge
    parent: world
    child: bob
    anchor: [0, 5, 0]
    motor: {mode: position, target: 0.5, kp: 39.4784, kd: 0}
expect:
  - {signal: rail.q, during: [3, 4], of: max, near: 1, tol: 0.005}
  - {signal: pivot.q, during: [3, 4], of: max, near: 1, tol: 0.005}
  - {signal: rail.q, at: 4, near: 0, tol: 0.005}
