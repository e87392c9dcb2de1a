<robot name="crawler">
  <link name="hull">
    <inertial><mass value="5"/><inertia ixx="0.1" iyy="0.1" izz="0.1" ixy="0" ixz="0" iyz="0"/></inertial>
  </link>
  <link name="fixed_track">
    <inertial><mass value="1"/><inertia ixx="0.02" iyy="0.002" izz="0.02" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><box size="0.1 0.5 0.1"/></geometry></collision>
  </link>
  <link name="hinged_track">
    <inertial><mass value="1"/><inertia ixx="0.002" iyy="0.02" izz="0.02" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><box size="0.5 0.1 0.1"/></geometry></collision>
  </link>
  <joint name="bolt" type="fixed">
    <parent link="hull"/><child link="fixed_track"/><origin xyz="0 0.2 0" rpy="0 0 1.5707963268"/>
  </joint>
  <joint name="rocker" type="continuous">
    <parent link="hull"/><child link="hinged_track"/><origin xyz="0 -0.2 0"/><axis xyz="0 1 0"/>
  </joint>
</robot>
