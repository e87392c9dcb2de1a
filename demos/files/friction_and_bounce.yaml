# Five frictions on a slope of 25 degrees, beside five restitutions dropped from 1.5 m.
odeon: 1
duration: 1.5
camera: {position: [5.6, -0.9, 2.3], look_at: [0.1, -0.15, 0.7]}

materials:
  slope: {}
  ice: {}
  steel: {}
  plastic: {}
  wood: {}
  rubber: {}
  dull: {restitution: 0.3}
  soft: {restitution: 0.5}
  lively: {restitution: 0.7}
  springy: {restitution: 0.8}
  superball: {restitution: 0.9}
material_pairs:
  - {between: [slope, ice], friction: 0.05}
  - {between: [slope, steel], friction: 0.15}
  - {between: [slope, plastic], friction: 0.3}
  - {between: [slope, wood], friction: 0.42}
  - {between: [slope, rubber], friction: 0.6}

bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - name: slope
    motion: static
    material: slope
    color: "#80868f"
    shape: {type: box, size: [4, 2.6, 0.1]}
    position: [0, -1.5, 0.8]
    rpy: [0, 0.436332, 0]
  - {name: prop, motion: static, shape: {type: box, size: [0.1, 2.6, 1.5]}, position: [-1.65, -1.5, 0.75]}

  - &crate
    name: ice
    material: ice
    shape: {type: box, size: [0.3, 0.3, 0.3]}
    position: [-1.36557, -2.5, 1.65745]
    rpy: [0, 0.436332, 0]
    color: "#4f8fd0"
  - {<<: *crate, name: steel, material: steel, position: [-1.36557, -2, 1.65745], color: "#2fa89a"}
  - {<<: *crate, name: plastic, material: plastic, position: [-1.36557, -1.5, 1.65745], color: "#f2c14e"}
  - {<<: *crate, name: wood, material: wood, position: [-1.36557, -1, 1.65745], color: "#e8833a"}
  - {<<: *crate, name: rubber, material: rubber, position: [-1.36557, -0.5, 1.65745], color: "#d9534f"}

  - &ball
    name: dull
    material: dull
    shape: {type: sphere, radius: 0.16}
    position: [1, 0.5, 1.66]
    color: "#d9534f"
  - {<<: *ball, name: soft, material: soft, position: [1, 1, 1.66], color: "#e8833a"}
  - {<<: *ball, name: lively, material: lively, position: [1, 1.5, 1.66], color: "#f2c14e"}
  - {<<: *ball, name: springy, material: springy, position: [1, 2, 1.66], color: "#2fa89a"}
  - {<<: *ball, name: superball, material: superball, position: [1, 2.5, 1.66], color: "#4f8fd0"}

expect:
  # A crate gains g (sin 25 - friction cos 25) each second, or stays where it is.
  - {signal: ice.speed, at: 1, near: 3.701, tol: 0.02}
  - {signal: steel.speed, at: 1, near: 2.812, tol: 0.02}
  - {signal: plastic.speed, at: 1, near: 1.479, tol: 0.02}
  - {signal: wood.speed, at: 1, near: 0.412, tol: 0.02}
  - {signal: rubber.speed, at: 1, below: 0.001}
  # A ball rises to its restitution squared times its fall, plus its radius.
  - {signal: dull.position.z, during: [0.56, 1.5], of: max, near: 0.295, tol: 0.015}
  - {signal: soft.position.z, during: [0.56, 1.5], of: max, near: 0.535, tol: 0.015}
  - {signal: lively.position.z, during: [0.56, 1.5], of: max, near: 0.895, tol: 0.015}
  - {signal: springy.position.z, during: [0.56, 1.5], of: max, near: 1.12, tol: 0.015}
  - {signal: superball.position.z, during: [0.56, 1.5], of: max, near: 1.375, tol: 0.015}
