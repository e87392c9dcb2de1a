# A sensor on a wheel of a nested trailer reads that wheel's speed.
odeon: 1
duration: 0.1
bodies: [{name: ground, motion: static, shape: {type: plane}}]
vehicles: [{name: truck, ready: truck, velocity: [5, 0, 0]}]
sensors: [{name: ring, type: wheel_speed, body: truck_trailer/rear_left}]
expect:
  - {signal: ring.speed, near: 5, tol: 0.1}
