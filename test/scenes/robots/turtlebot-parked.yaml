# A braked robot left alone neither creeps nor turns.
odeon: 1
duration: 60
world: {sleep: false}
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
robots:
  - name: bot
    urdf: ../../../../shared/robots/turtlebot3/turtlebot3_description/urdf/turtlebot3_burger.urdf
    position: [0, 0, 0.002]
    joints:
      "wheel_*": {motor: {mode: velocity, target: 0, max_effort: 1}}
expect:
  - {signal: bot.position.x, during: [2, 60], of: change, near: 0, tol: 0.0002}
  - {signal: bot.rpy.z, during: [2, 60], of: change, near: 0, tol: 0.0005}
