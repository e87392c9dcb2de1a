# Balls leave a dome from 0.05 rad, and press on it without a break until they fly off. One that
# slides does so at 2/3 of its height, at 1.183 s. One that rolls does at 10/17, at 1.446 s.
odeon: 1
duration: 1.6
materials: {default: {friction: 50}, ice: {friction: 0}}
templates:
  - &ball {shape: {type: sphere, radius: 0.1}, mass: 1}
bodies:
  - {name: dome, motion: static, shape: {type: sphere, radius: 1}, repeat: {count: 3, spacing: [0, 3, 0]}}
  - {<<: *ball, name: rolling, position: [0.054977, 0, 1.098625]}
  - {<<: *ball, name: sliding, position: [0.054977, 3, 1.098625], material: ice}
  - {<<: *ball, name: sliding_shell, position: [0.054977, 6, 1.098625], material: ice}
  - {name: core, shape: {type: sphere, radius: 0.05}, position: [0.054977, 6, 1.098625]}
joints:
  - {type: ball, parent: sliding_shell, child: core}
expect:
  - {signal: "sliding*.contact_force.z", during: [0.01, 1.17], above: 0}
  - {signal: "sliding*.contact_force.z", during: [1.195, 1.6], near: 0, tol: 0}
  - {signal: sliding.contact_force.z, at: 1, near: 5.563, tol: 0.1}
  - {signal: "sliding*.velocity.x", near: 1.785, tol: 0.01}
  - {signal: rolling.contact_force.z, during: [0.01, 1.43], above: 0}
  - {signal: rolling.angular_velocity.y, near: 25.18, tol: 0.15}
