<?xml version="1.0"?>
<!-- A cart on a rail 1 m above the ground, and a pole that stands upright at q = 0. -->
<robot name="cart_pole">
  <material name="shell"><color rgba="0.88 0.89 0.91 1"/></material>
  <material name="dark"><color rgba="0.17 0.18 0.21 1"/></material>
  <material name="blue"><color rgba="0.16 0.45 0.8 1"/></material>
  <material name="red"><color rgba="0.85 0.25 0.2 1"/></material>

  <link name="rail">
    <visual>
      <origin rpy="0 1.570796327 0"/>
      <geometry><cylinder radius="0.015" length="4.3"/></geometry>
      <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="-2.15 0 -0.475"/>
      <geometry><box size="0.06 0.12 1.05"/></geometry>
      <material name="dark"/>
    </visual>
    <visual>
      <origin xyz="2.15 0 -0.475"/>
      <geometry><box size="0.06 0.12 1.05"/></geometry>
      <material name="dark"/>
    </visual>
  </link>

  <joint name="slide" type="prismatic">
    <parent link="rail"/>
    <child link="cart"/>
    <axis xyz="1 0 0"/>
    <limit lower="-1.95" upper="1.95" effort="40" velocity="8"/>
  </joint>
  <link name="cart">
    <inertial>
      <mass value="1"/>
      <inertia ixx="0.0024" iyy="0.0087" izz="0.0087" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><box size="0.3 0.12 0.12"/></geometry>
      <material name="blue"/>
    </visual>
    <collision>
      <geometry><box size="0.3 0.12 0.12"/></geometry>
    </collision>
  </link>

  <joint name="pivot" type="continuous">
    <parent link="cart"/>
    <child link="pole"/>
    <origin xyz="0 -0.08 0"/>
    <axis xyz="0 1 0"/>
    <dynamics damping="0.0005"/>
  </joint>
  <link name="pole">
    <inertial>
      <origin xyz="0 0 0.4"/>
      <mass value="0.3"/>
      <inertia ixx="0.016" iyy="0.016" izz="3.38e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.4"/>
      <geometry><cylinder radius="0.015" length="0.8"/></geometry>
      <material name="red"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.4"/>
      <geometry><cylinder radius="0.015" length="0.8"/></geometry>
    </collision>
    <visual>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.03" length="0.05"/></geometry>
      <material name="dark"/>
    </visual>
  </link>
</robot>
