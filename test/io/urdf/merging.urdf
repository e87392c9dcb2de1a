<?xml version="1.0"?>
<!-- One rigid body written as many links, each odd in its own way. -->
<robot name="merging">
  <!-- A root without mass, whose shape must add none. -->
  <link name="footprint">
    <collision><geometry><box size="1 1 0.1"/></geometry></collision>
    <collision><origin xyz="0 0 0.5"/><geometry><sphere radius="0.1"/></geometry></collision>
  </link>

  <!-- Products of inertia, and an inertial without an origin. -->
  <link name="chassis">
    <inertial>
      <mass value="4"/>
      <inertia ixx="2" iyy="3" izz="4" ixy="0.1" ixz="-0.2" iyz="0.3"/>
    </inertial>
  </link>
  <joint name="floating_base" type="fixed">
    <parent link="footprint"/><child link="chassis"/>
    <origin xyz="0 0 1"/>
    <axis xyz="0 0 0"/>
    <limit lower="0" upper="0" effort="0" velocity="0"/>
  </joint>

  <!-- A turned inertial frame turns the tensor, and not the centre. -->
  <link name="battery">
    <inertial>
      <origin xyz="2 0 0" rpy="0 0 1.5707963267948966"/>
      <mass value="4"/>
      <inertia ixx="1" iyy="2" izz="2.5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="battery" type="fixed"><parent link="chassis"/><child link="battery"/></joint>

  <link name="marker">
    <inertial>
      <mass value="0"/>
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><geometry><sphere radius="0.01"/></geometry></visual>
  </link>
  <joint name="marker_mount" type="fixed">
    <parent link="battery"/><child link="marker"/>
    <origin xyz="0 1 0" rpy="0 0 1.5708"/>
  </joint>

  <!-- Impossible alone, and harmless as parts. -->
  <link name="camera">
    <inertial>
      <mass value="1e-9"/>
      <inertia ixx="1e-9" iyy="1e-9" izz="5e-9" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="camera_mount" type="fixed"><parent link="marker"/><child link="camera"/></joint>
  <link name="hatch">
    <inertial>
      <mass value="1e-9"/>
      <inertia ixx="1e-9" iyy="1e-9" izz="1e-9" ixy="1e-9" ixz="1e-9" iyz="1e-9"/>
    </inertial>
  </link>
  <joint name="hatch_mount" type="fixed"><parent link="chassis"/><child link="hatch"/></joint>
</robot>
