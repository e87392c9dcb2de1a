# A ball of 1 kg and 0.004 kg m^2 loses 2452.5 rad/s^2 for each metre of `spinning`.
odeon: 1
duration: 1
materials:
  rough: {rolling: 0.002}
  pivot: {rolling: 0.002, spinning: 0}
  sticky: {spinning: 0.001}
  paired: {}
material_pairs:
  - {between: [paired, default], rolling: 0.003}
templates:
  - &ball {mass: 1, shape: {type: sphere, radius: 0.1}, angular_velocity: [0, 0, 10]}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - {name: mat, motion: static, material: rough, shape: {type: box, size: [1, 1, 0.2]}, position: [3, 0, 0.1]}
  - {<<: *ball, name: by_rolling, material: rough, position: [0, 0, 0.1]}
  - {<<: *ball, name: by_pair, material: paired, position: [0, 1, 0.1]}
  - {<<: *ball, name: free, material: pivot, position: [0, 2, 0.1]}
  - {<<: *ball, name: by_own, material: sticky, position: [0, 3, 0.1]}
  - {<<: *ball, name: by_larger, material: sticky, position: [3, 0, 0.3]}
expect:
  - {signal: by_rolling.angular_velocity.z, near: 5.095, tol: 0.05}
  - {signal: by_pair.angular_velocity.z, near: 2.643, tol: 0.05}
  - {signal: free.angular_velocity.z, near: 10, tol: 0.01}
  - {signal: by_own.angular_velocity.z, near: 7.548, tol: 0.05}
  - {signal: by_larger.angular_velocity.z, near: 5.095, tol: 0.05}
