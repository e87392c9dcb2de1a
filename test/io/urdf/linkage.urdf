<?xml version="1.0"?>
<!-- A parallelogram written as a tree with mimic joints, and with no mass at all. -->
<robot name="linkage">
  <link name="base">
    <collision>
      <origin xyz="0 0 0"/><geometry><box size="0.01 0.05 0.01"/></geometry>
    </collision>
  </link>

  <link name="crank">
    <collision>
      <origin xyz="0.05 0 0"/><geometry><box size="0.1 0.01 0.01"/></geometry>
    </collision>
  </link>
  <joint name="crank" type="revolute">
    <parent link="base"/><child link="crank"/>
    <origin xyz="0 0.02 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="0" upper="0.8" effort="10" velocity="2"/>
  </joint>

  <link name="rocker">
    <collision>
      <origin xyz="0.05 0 0"/><geometry><box size="0.1 0.01 0.01"/></geometry>
    </collision>
  </link>
  <joint name="rocker" type="revolute">
    <parent link="base"/><child link="rocker"/>
    <origin xyz="0 -0.02 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="0" upper="0.8" effort="10" velocity="2"/>
    <mimic joint="crank"/>
  </joint>

  <link name="coupler">
    <collision>
      <origin xyz="0 0.02 0"/><geometry><box size="0.01 0.05 0.01"/></geometry>
    </collision>
  </link>
  <joint name="coupler" type="revolute">
    <parent link="rocker"/><child link="coupler"/>
    <origin xyz="0.1 0 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="0" upper="0.8" effort="10" velocity="2"/>
    <mimic joint="crank" multiplier="-1"/>
  </joint>
</robot>
