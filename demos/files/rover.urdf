<?xml version="1.0"?>
<!-- Two driven wheels, a swivel caster and a lidar. The origin is on the ground, under the axle.
     Each tyre has a narrow crown, because a wide flat one scrubs in turns and spoils odometry. -->
<robot name="rover">
  <material name="shell"><color rgba="0.88 0.89 0.91 1"/></material>
  <material name="dark"><color rgba="0.17 0.18 0.21 1"/></material>
  <material name="orange"><color rgba="0.95 0.5 0.13 1"/></material>
  <material name="blue"><color rgba="0.16 0.45 0.8 1"/></material>

  <link name="chassis">
    <inertial>
      <origin xyz="-0.07 0 0.135"/>
      <mass value="5"/>
      <inertia ixx="0.0315" iyy="0.0574" izz="0.0822" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="-0.07 0 0.135"/>
      <geometry><box size="0.36 0.26 0.09"/></geometry>
      <material name="blue"/>
    </visual>
    <collision>
      <origin xyz="-0.07 0 0.135"/>
      <geometry><box size="0.36 0.26 0.09"/></geometry>
    </collision>
    <visual>
      <origin xyz="-0.06 0 0.19"/>
      <geometry><box size="0.2 0.2 0.02"/></geometry>
      <material name="shell"/>
    </visual>
  </link>

  <joint name="left_wheel" type="continuous">
    <parent link="chassis"/>
    <child link="left_wheel"/>
    <origin xyz="0 0.16 0.09"/>
    <axis xyz="0 1 0"/>
    <limit effort="4" velocity="15"/>
  </joint>
  <link name="left_wheel">
    <inertial>
      <mass value="0.5"/>
      <inertia ixx="0.00101" iyy="0.00189" izz="0.00101" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.087" length="0.04"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.087" length="0.04"/></geometry>
    </collision>
    <visual>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.09" length="0.004"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.09" length="0.004"/></geometry>
    </collision>
    <visual>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.05" length="0.044"/></geometry>
      <material name="shell"/>
    </visual>
    <visual>
      <geometry><box size="0.11 0.046 0.016"/></geometry>
      <material name="orange"/>
    </visual>
  </link>

  <joint name="right_wheel" type="continuous">
    <parent link="chassis"/>
    <child link="right_wheel"/>
    <origin xyz="0 -0.16 0.09"/>
    <axis xyz="0 1 0"/>
    <limit effort="4" velocity="15"/>
  </joint>
  <link name="right_wheel">
    <inertial>
      <mass value="0.5"/>
      <inertia ixx="0.00101" iyy="0.00189" izz="0.00101" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.087" length="0.04"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.087" length="0.04"/></geometry>
    </collision>
    <visual>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.09" length="0.004"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.09" length="0.004"/></geometry>
    </collision>
    <visual>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.05" length="0.044"/></geometry>
      <material name="shell"/>
    </visual>
    <visual>
      <geometry><box size="0.11 0.046 0.016"/></geometry>
      <material name="orange"/>
    </visual>
  </link>

  <joint name="swivel" type="continuous">
    <parent link="chassis"/>
    <child link="fork"/>
    <origin xyz="-0.19 0 0.09"/>
    <axis xyz="0 0 1"/>
    <dynamics damping="0.002"/>
  </joint>
  <link name="fork">
    <inertial>
      <origin xyz="-0.015 0 -0.025"/>
      <mass value="0.1"/>
      <inertia ixx="2.67e-05" iyy="2.67e-05" izz="2.67e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="-0.015 0 -0.025"/>
      <geometry><box size="0.04 0.04 0.04"/></geometry>
      <material name="shell"/>
    </visual>
  </link>

  <joint name="caster" type="continuous">
    <parent link="fork"/>
    <child link="caster"/>
    <origin xyz="-0.03 0 -0.055"/>
    <axis xyz="0 1 0"/>
  </joint>
  <link name="caster">
    <inertial>
      <mass value="0.1"/>
      <inertia ixx="4.9e-05" iyy="4.9e-05" izz="4.9e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><sphere radius="0.035"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <geometry><sphere radius="0.035"/></geometry>
    </collision>
  </link>

  <joint name="lidar_mount" type="fixed">
    <parent link="chassis"/>
    <child link="lidar"/>
    <origin xyz="0 0 0.23"/>
  </joint>
  <link name="lidar">
    <inertial>
      <mass value="0.2"/>
      <inertia ixx="0.00014" iyy="0.00014" izz="0.00016" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><cylinder radius="0.04" length="0.06"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <geometry><cylinder radius="0.04" length="0.06"/></geometry>
    </collision>
  </link>
</robot>
