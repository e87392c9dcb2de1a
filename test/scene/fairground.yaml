# A little of everything, for the tests of snapshots and threads.
odeon: 1
world: {step: 0.005, seed: 7}
materials: {rubber: {restitution: 0.6}, foam: {stiffness: 20000, damping: 200}}
bodies:
  - name: hills
    motion: static
    shape: {type: heightfield, size: [6, 6], heights: [[0.5, 0.4, 0.5, 0.4], [0.4, 0, 0.1, 0.5], [0.5, 0.1, 0, 0.4], [0.4, 0.5, 0.4, 0.5]]}
  - {name: road, motion: static, shape: {type: box, size: [40, 10, 1]}, position: [0, 9, -0.5]}
  - {name: gate, motion: static, trigger: true, shape: {type: box, size: [2, 2, 0.1]}, position: [0, 0, 1.3]}
  - {name: crate, shape: {type: box, size: [0.3, 0.3, 0.3]}, position: [-0.3, -0.3, 0.4], repeat: {count: [2, 2, 2], spacing: [0.35, 0.35, 0.35], jitter: [0.02, 0.02, 0]}}
  - {name: log, shape: {type: capsule, radius: 0.1, length: 0.5}, position: [0, 0, 1.2], rpy: [0, 1.4, 0]}
  - {name: drum, shape: {type: cylinder, radius: 0.2, length: 0.3}, position: [1, 0, 1], rpy: [1, 0, 0], material: foam}
  - {name: rock, position: [-1, 0.5, 1], shape: {type: convex, points: [[0.3, 0, 0], [-0.2, 0.2, 0], [-0.2, -0.2, 0], [0, 0, 0.3], [0, 0.05, -0.2]]}}
  - {name: sleeper, shape: {type: box, size: [0.3, 0.3, 0.3]}, position: [-8, 6, 0.15], asleep: true, repeat: {count: 3, spacing: [0, 0, 0.3]}}
  - {name: bowl, shape: {type: sphere, radius: 0.15}, position: [-10, 6.1, 0.15], velocity: [3, 0, 0], material: rubber}
  - {name: dozer, shape: {type: box, size: [0.3, 0.3, 0.3]}, position: [-12, 6, 0.15]}
  - {name: plough, motion: kinematic, shape: {type: box, size: [0.1, 1, 0.2]}, position: [-12.5, 6, 0.15]}
  - {name: upper, shape: {type: box, size: [0.5, 0.1, 0.1]}, position: [-0.75, 0, 1.6]}
  - {name: lower, shape: {type: sphere, radius: 0.15}, position: [-1.3, 0, 1.6]}
  - {name: lamp, shape: {type: sphere, radius: 0.1}, mass: 1, position: [0.5, -1, 2]}
joints:
  - {name: swing, type: hinge, parent: world, child: upper, anchor: [-0.5, 0, 1.6], axis: [0, 1, 0], limits: [-2, 2], friction: 0.1}
  - {name: knot, type: ball, parent: upper, child: lower, anchor: [-1, 0, 1.6]}
  - {name: hook, type: fixed, parent: world, child: lamp, break_force: 30}
robots:
  - name: rover
    urdf: ../../demos/files/rover.urdf
    position: [-4, 8, 0]
    joints: {'*_wheel': {motor: {mode: velocity, target: 3, max_effort: 2}}}
vehicles:
  - name: car
    shape: {type: box, size: [4, 1.7, 0.5]}
    mass: 1200
    position: [0, 10, 0.55]
    velocity: [4, 0, 0]
    engine: {torque: [[800, 150], [6000, 200]]}
    gears: [3, 2]
    final_drive: 4
    axles:
    - {name: front, x: 1.3, z: -0.22, track: 1.6, max_steer: 0.5, brake: 600, spring: 30000, damper: 3000, wheel: {radius: 0.33}}
    - {name: rear, x: -1.3, z: -0.22, track: 1.6, drive: 1, brake: 600, spring: 30000, damper: 3000, wheel: {radius: 0.33}}
sensors:
  - {name: imu, type: imu, body: car, rate: 70, noise: 0.02, drift: 0.01}
  - {name: scan, type: lidar, body: rover, position: [0, 0, 0.3], rays: 6, range: 12, rate: 30, noise: 0.01}
timeline:
  - {at: 0.1, over: 0.8, set: {car.throttle: 0.7, car.steer: 0.2, rover/left_wheel.target: 6}}
  - {at: 0.4, over: 0.5, set: {lamp.force: [0, 0, -40]}}
  - {at: 0.8, set: {plough.velocity: [1, 0, 0]}}
