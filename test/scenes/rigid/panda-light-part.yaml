# Panda as shipped (100 N finger motor), default step, solver and material. It closes on a
# table-tennis ball (40 mm, 2.7 g) between its pads. The finger should stop at q = 0.020.
odeon: 1
duration: 1
world: {gravity: [0, 0, 0]}
robots:
  - name: p
    urdf: ../../../../shared/robots/example-robot-data/robots/panda_description/urdf/panda.urdf
    base: fixed
    joints:
      "*": {motor: {mode: position}}
      panda_joint1: {q: -0.000046528}
      panda_joint2: {q: -0.110089867}
      panda_joint3: {q: 0.000045619}
      panda_joint4: {q: -2.272698000}
      panda_joint5: {q: 0.000006039}
      panda_joint6: {q: 2.162608134}
      panda_joint7: {q: 0.785393609}
      panda_finger_joint1: {q: 0.025, motor: {mode: position, target: 0}}
bodies:
  - {name: part, shape: {type: sphere, radius: 0.02}, mass: 0.0027, position: [0.5, 0, 0.3], color: orange}
camera: {position: [0.68, 0, 0.31], look_at: [0.5, 0, 0.31]}
expect:
  - {signal: p/panda_finger_joint1.q, near: 0.020, tol: 0.0005}
  - {contact: [part, p], of: depth, below: 0.0005}
