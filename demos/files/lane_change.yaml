# A double lane change at 80 km/h. The three lanes are 2.25, 2.45 and 2.6 m wide between the cones,
# and the car is 1.8 m wide. Try it faster: --set vehicles.car.driver.speed=35
odeon: 1
duration: 7.5
materials:
  default: {friction: 1}
camera: {position: [-29, -2.5, 3.4], look_at: [-19, 0, 0.8], follow: car}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
  - &cone
    name: cone1
    position: [0, 1.275, 0]
    mass: 2
    color: [1, 0.42, 0.1]
    shape:
      type: convex
      points: [[0, 0, 0.6], [0.15, 0, 0], [0.106, 0.106, 0], [0, 0.15, 0], [-0.106, 0.106, 0],
               [-0.15, 0, 0], [-0.106, -0.106, 0], [0, -0.15, 0], [0.106, -0.106, 0]]
  - {<<: *cone, name: cone2, position: [0, -1.275, 0]}
  - {<<: *cone, name: cone3, position: [5, 1.275, 0]}
  - {<<: *cone, name: cone4, position: [5, -1.275, 0]}
  - {<<: *cone, name: cone5, position: [10, 1.275, 0]}
  - {<<: *cone, name: cone6, position: [10, -1.275, 0]}
  - {<<: *cone, name: cone7, position: [15, 1.275, 0]}
  - {<<: *cone, name: cone8, position: [15, -1.275, 0]}
  - {<<: *cone, name: cone9, position: [45, 4.875, 0]}
  - {<<: *cone, name: cone10, position: [45, 2.125, 0]}
  - {<<: *cone, name: cone11, position: [51.25, 4.875, 0]}
  - {<<: *cone, name: cone12, position: [51.25, 2.125, 0]}
  - {<<: *cone, name: cone13, position: [57.5, 4.875, 0]}
  - {<<: *cone, name: cone14, position: [57.5, 2.125, 0]}
  - {<<: *cone, name: cone15, position: [63.75, 4.875, 0]}
  - {<<: *cone, name: cone16, position: [63.75, 2.125, 0]}
  - {<<: *cone, name: cone17, position: [70, 4.875, 0]}
  - {<<: *cone, name: cone18, position: [70, 2.125, 0]}
  - {<<: *cone, name: cone19, position: [95, 1.45, 0]}
  - {<<: *cone, name: cone20, position: [95, -1.45, 0]}
  - {<<: *cone, name: cone21, position: [102.5, 1.45, 0]}
  - {<<: *cone, name: cone22, position: [102.5, -1.45, 0]}
  - {<<: *cone, name: cone23, position: [110, 1.45, 0]}
  - {<<: *cone, name: cone24, position: [110, -1.45, 0]}
  - {<<: *cone, name: cone25, position: [117.5, 1.45, 0]}
  - {<<: *cone, name: cone26, position: [117.5, -1.45, 0]}
  - {<<: *cone, name: cone27, position: [125, 1.45, 0]}
  - {<<: *cone, name: cone28, position: [125, -1.45, 0]}
vehicles:
  - name: car
    ready: saloon
    position: [-20, 0, 0]
    velocity: [22.2, 0, 0]
    driver:
      speed: 22.2
      preview: 0.4
      path: [[-20, 0], [20, 0], [41, 3.5], [74, 3.5], [94, 0], [400, 0]]
expect:
  - {no_contact: [car, "cone*"]}
  - {signal: car.position.x, above: 130}
  - {signal: car.forward_speed, during: [0, 7.5], near: 22.2, tol: 0.5}
  - {signal: car.position.y, of: max, near: 3.5, tol: 0.3}
