<!-- A heavy body on a leg whose links have masses that only stand for "none". -->
<robot name="feather">
  <link name="body">
    <inertial><mass value="10"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <link name="ankle">
    <inertial><mass value="1e-20"/><inertia ixx="1e-20" iyy="1e-20" izz="1e-20"/></inertial>
  </link>
  <link name="toe">
    <inertial><mass value="1e-6"/><inertia ixx="1e-6" iyy="1e-6" izz="1e-6"/></inertial>
    <collision><geometry><box size="0.3 0.3 0.1"/></geometry></collision>
  </link>
  <joint name="pitch" type="continuous">
    <parent link="body"/>
    <child link="ankle"/>
    <origin xyz="0 0 -0.5"/>
    <axis xyz="0 1 0"/>
  </joint>
  <joint name="roll" type="continuous">
    <parent link="ankle"/>
    <child link="toe"/>
  </joint>
</robot>
