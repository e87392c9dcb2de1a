<!-- Slips of the pen that stricter readers refuse and others never notice. -->
<robot name="slips">
  <link name="base">
    <collision><geometry><mesh filename=""/></geometry></collision>
  </link>
  <link name="arm">
    <inertial><mass value="1"/><inertia ixx="1" iyy="1" izz="1"/></inertial>
    <visual><geometry><box size="1 1"/></geometry></visual>
    <visual><geometry><sphere radius="0.25"/></geometry></visual>
  </link>
  <joint name="swing.0" type="revolute">
    <parent link="base"/>
    <child link="arm"/>
    <origin xyz="1,2,0.5" rpy="0 0 0.25 0"/>
    <limit lower="-1.5." upper="0.5f" effort="1" velocity="1"/>
    <dynamics damping="-1"/>
  </joint>
</robot>
</robot>
