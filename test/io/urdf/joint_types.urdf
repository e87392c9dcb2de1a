<?xml version="1.0"?>
<!-- The rarer joints, on a parent "world" that is never declared. -->
<robot name="joint_types">

  <link name="puck">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="puck" type="planar">
    <parent link="world"/><child link="puck"/>
    <origin xyz="0 0 1"/>
    <axis xyz="0 0 1"/>
  </joint>

  <link name="drone">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
    <collision><geometry><capsule radius="0.1" length="0.4"/></geometry></collision>
  </link>
  <joint name="drone" type="floating">
    <parent link="world"/><child link="drone"/>
    <origin xyz="0 2 10"/>
  </joint>

  <link name="bob">
    <inertial>
      <origin xyz="0.3 0.4 0"/><mass value="1"/><inertia ixx="0.01" iyy="0.01" izz="0.01"/>
    </inertial>
  </link>
  <joint name="bob" type="spherical">
    <parent link="world"/><child link="bob"/>
    <origin xyz="0 4 1"/>
  </joint>
</robot>
