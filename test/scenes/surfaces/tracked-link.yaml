# The tracks of a sleeping robot start, each in its own link's axes, and it takes their speed.
odeon: 1
duration: 3
bodies:
  - {name: ground, motion: static, shape: {type: plane}}
robots:
  - {name: bot, urdf: tracked-link.urdf, base: free, position: [0, 0, 0.05]}
timeline:
  - {at: 1, over: 0.5, set: {bot/fixed_track.surface_velocity.y: 0.4, bot/hinged_track.surface_velocity.x: -0.4}}
expect:
  - {signal: bot.asleep, at: 1, above: 0.5}
  - {signal: bot.velocity.x, during: [1.6, 3], near: 0.4, tol: 0.002}
  - {signal: bot.rpy.z, near: 0, tol: 0.005}
