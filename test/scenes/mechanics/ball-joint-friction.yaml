# 2 N m on 1 kg m^2 takes 2 rad/s off the spin in a second, about any axis: 3 - 2 / sqrt(3) is left.
odeon: 1
duration: 1
world: {gravity: [0, 0, 0]}
bodies:
  - {name: ball, shape: {type: sphere, radius: 0.1}, mass: 1, inertia: [1, 1, 1], angular_velocity: [3, 3, 3]}
joints:
  - {type: ball, parent: world, child: ball, friction: 2}
expect:
  - {signal: ball.angular_velocity.x, near: 1.8453, tol: 0.002}
