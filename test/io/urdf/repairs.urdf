<!-- Bodies that cannot be simulated as written. There is no XML declaration either. -->
<robot name="repairs">
  <link name="stand">
    <inertial><mass value="0"/><inertia ixx="1" iyy="1" izz="1" ixy="0" ixz="0" iyz="0"/></inertial>
  </link>

  <link name="gimbal">
    <collision><geometry><sphere radius="0.1"/></geometry></collision>
  </link>
  <joint name="roll" type="continuous">
    <parent link="stand"/><child link="gimbal"/><axis xyz="1 0 0"/>
  </joint>
  <link name="point">
    <inertial>
      <origin xyz="0 0 -1"/>
      <mass value="2"/>
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="pitch" type="continuous">
    <parent link="gimbal"/><child link="point"/><axis xyz="0 1 0"/>
  </joint>

  <link name="ball">
    <inertial><mass value="1"/></inertial>
    <collision><geometry><sphere radius="0.5"/></geometry></collision>
  </link>
  <joint name="ball" type="continuous"><parent link="stand"/><child link="ball"/></joint>

  <link name="rod">
    <inertial><mass value="1"/><inertia ixx="0.5" iyy="0.5" izz="0"/></inertial>
  </link>
  <joint name="rod" type="continuous"><parent link="stand"/><child link="rod"/></joint>

  <link name="impossible">
    <inertial><mass value="1"/><inertia ixx="1" iyy="1" izz="10"/></inertial>
  </link>
  <joint name="impossible" type="continuous">
    <parent link="stand"/><child link="impossible"/>
  </joint>

  <link name="cube">
    <collision><geometry><box size="0.1 0.1 0.1"/></geometry></collision>
    <collision><geometry><box size="0 0 0"/></geometry></collision>
  </link>
  <joint name="cube" type="continuous"><parent link="stand"/><child link="cube"/></joint>
</robot>
