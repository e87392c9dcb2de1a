<?xml version="1.0"?>
<!-- Four legs of three joints, whose thighs and shins are 0.2 m long. -->
<robot name="quadruped">
  <material name="shell"><color rgba="0.88 0.89 0.91 1"/></material>
  <material name="dark"><color rgba="0.17 0.18 0.21 1"/></material>
  <material name="yellow"><color rgba="0.96 0.76 0.15 1"/></material>

  <link name="trunk">
    <inertial>
      <mass value="6"/>
      <inertia ixx="0.0195" iyy="0.085" izz="0.0945" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><box size="0.4 0.17 0.1"/></geometry>
      <material name="yellow"/>
    </visual>
    <collision>
      <geometry><box size="0.4 0.17 0.1"/></geometry>
    </collision>
    <visual>
      <origin xyz="0.225 0 0.012"/>
      <geometry><box size="0.05 0.11 0.06"/></geometry>
      <material name="dark"/>
    </visual>
  </link>

  <joint name="front_left_splay" type="revolute">
    <parent link="trunk"/>
    <child link="front_left_hip"/>
    <origin xyz="0.17 0.07 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-0.7" upper="0.7" effort="25" velocity="20"/>
  </joint>
  <link name="front_left_hip">
    <inertial>
      <origin xyz="0 0.035 0"/>
      <mass value="0.6"/>
      <inertia ixx="0.00039" iyy="0.000529" izz="0.00039" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0.035 0" rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.042" length="0.05"/></geometry>
      <material name="dark"/>
    </visual>
  </link>

  <joint name="front_left_swing" type="revolute">
    <parent link="front_left_hip"/>
    <child link="front_left_thigh"/>
    <origin xyz="0 0.06 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1" upper="2.5" effort="25" velocity="20"/>
  </joint>
  <link name="front_left_thigh">
    <inertial>
      <origin xyz="0 0 -0.1"/>
      <mass value="0.7"/>
      <inertia ixx="0.00238" iyy="0.00243" izz="0.000139" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1"/>
      <geometry><box size="0.04 0.028 0.2"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.1"/>
      <geometry><box size="0.04 0.028 0.2"/></geometry>
    </collision>
  </link>

  <joint name="front_left_knee" type="revolute">
    <parent link="front_left_thigh"/>
    <child link="front_left_shin"/>
    <origin xyz="0 0 -0.2"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.6" upper="-0.4" effort="35" velocity="20"/>
  </joint>
  <link name="front_left_shin">
    <inertial>
      <origin xyz="0 0 -0.09"/>
      <mass value="0.15"/>
      <inertia ixx="0.00041" iyy="0.00041" izz="1.08e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.09"/>
      <geometry><cylinder radius="0.012" length="0.18"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.09"/>
      <geometry><cylinder radius="0.012" length="0.18"/></geometry>
    </collision>
    <visual>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.024" length="0.034"/></geometry>
      <material name="dark"/>
    </visual>
  </link>

  <joint name="front_left_ankle" type="fixed">
    <parent link="front_left_shin"/>
    <child link="front_left_foot"/>
    <origin xyz="0 0 -0.2"/>
  </joint>
  <link name="front_left_foot">
    <inertial>
      <mass value="0.05"/>
      <inertia ixx="9.68e-06" iyy="9.68e-06" izz="9.68e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><sphere radius="0.022"/></geometry>
      <material name="yellow"/>
    </visual>
    <collision>
      <geometry><sphere radius="0.022"/></geometry>
    </collision>
  </link>

  <joint name="front_right_splay" type="revolute">
    <parent link="trunk"/>
    <child link="front_right_hip"/>
    <origin xyz="0.17 -0.07 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-0.7" upper="0.7" effort="25" velocity="20"/>
  </joint>
  <link name="front_right_hip">
    <inertial>
      <origin xyz="0 -0.035 0"/>
      <mass value="0.6"/>
      <inertia ixx="0.00039" iyy="0.000529" izz="0.00039" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 -0.035 0" rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.042" length="0.05"/></geometry>
      <material name="dark"/>
    </visual>
  </link>

  <joint name="front_right_swing" type="revolute">
    <parent link="front_right_hip"/>
    <child link="front_right_thigh"/>
    <origin xyz="0 -0.06 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1" upper="2.5" effort="25" velocity="20"/>
  </joint>
  <link name="front_right_thigh">
    <inertial>
      <origin xyz="0 0 -0.1"/>
      <mass value="0.7"/>
      <inertia ixx="0.00238" iyy="0.00243" izz="0.000139" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1"/>
      <geometry><box size="0.04 0.028 0.2"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.1"/>
      <geometry><box size="0.04 0.028 0.2"/></geometry>
    </collision>
  </link>

  <joint name="front_right_knee" type="revolute">
    <parent link="front_right_thigh"/>
    <child link="front_right_shin"/>
    <origin xyz="0 0 -0.2"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.6" upper="-0.4" effort="35" velocity="20"/>
  </joint>
  <link name="front_right_shin">
    <inertial>
      <origin xyz="0 0 -0.09"/>
      <mass value="0.15"/>
      <inertia ixx="0.00041" iyy="0.00041" izz="1.08e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.09"/>
      <geometry><cylinder radius="0.012" length="0.18"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.09"/>
      <geometry><cylinder radius="0.012" length="0.18"/></geometry>
    </collision>
    <visual>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.024" length="0.034"/></geometry>
      <material name="dark"/>
    </visual>
  </link>

  <joint name="front_right_ankle" type="fixed">
    <parent link="front_right_shin"/>
    <child link="front_right_foot"/>
    <origin xyz="0 0 -0.2"/>
  </joint>
  <link name="front_right_foot">
    <inertial>
      <mass value="0.05"/>
      <inertia ixx="9.68e-06" iyy="9.68e-06" izz="9.68e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><sphere radius="0.022"/></geometry>
      <material name="yellow"/>
    </visual>
    <collision>
      <geometry><sphere radius="0.022"/></geometry>
    </collision>
  </link>

  <joint name="rear_left_splay" type="revolute">
    <parent link="trunk"/>
    <child link="rear_left_hip"/>
    <origin xyz="-0.17 0.07 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-0.7" upper="0.7" effort="25" velocity="20"/>
  </joint>
  <link name="rear_left_hip">
    <inertial>
      <origin xyz="0 0.035 0"/>
      <mass value="0.6"/>
      <inertia ixx="0.00039" iyy="0.000529" izz="0.00039" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0.035 0" rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.042" length="0.05"/></geometry>
      <material name="dark"/>
    </visual>
  </link>

  <joint name="rear_left_swing" type="revolute">
    <parent link="rear_left_hip"/>
    <child link="rear_left_thigh"/>
    <origin xyz="0 0.06 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1" upper="2.5" effort="25" velocity="20"/>
  </joint>
  <link name="rear_left_thigh">
    <inertial>
      <origin xyz="0 0 -0.1"/>
      <mass value="0.7"/>
      <inertia ixx="0.00238" iyy="0.00243" izz="0.000139" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1"/>
      <geometry><box size="0.04 0.028 0.2"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.1"/>
      <geometry><box size="0.04 0.028 0.2"/></geometry>
    </collision>
  </link>

  <joint name="rear_left_knee" type="revolute">
    <parent link="rear_left_thigh"/>
    <child link="rear_left_shin"/>
    <origin xyz="0 0 -0.2"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.6" upper="-0.4" effort="35" velocity="20"/>
  </joint>
  <link name="rear_left_shin">
    <inertial>
      <origin xyz="0 0 -0.09"/>
      <mass value="0.15"/>
      <inertia ixx="0.00041" iyy="0.00041" izz="1.08e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.09"/>
      <geometry><cylinder radius="0.012" length="0.18"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.09"/>
      <geometry><cylinder radius="0.012" length="0.18"/></geometry>
    </collision>
    <visual>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.024" length="0.034"/></geometry>
      <material name="dark"/>
    </visual>
  </link>

  <joint name="rear_left_ankle" type="fixed">
    <parent link="rear_left_shin"/>
    <child link="rear_left_foot"/>
    <origin xyz="0 0 -0.2"/>
  </joint>
  <link name="rear_left_foot">
    <inertial>
      <mass value="0.05"/>
      <inertia ixx="9.68e-06" iyy="9.68e-06" izz="9.68e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><sphere radius="0.022"/></geometry>
      <material name="yellow"/>
    </visual>
    <collision>
      <geometry><sphere radius="0.022"/></geometry>
    </collision>
  </link>

  <joint name="rear_right_splay" type="revolute">
    <parent link="trunk"/>
    <child link="rear_right_hip"/>
    <origin xyz="-0.17 -0.07 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-0.7" upper="0.7" effort="25" velocity="20"/>
  </joint>
  <link name="rear_right_hip">
    <inertial>
      <origin xyz="0 -0.035 0"/>
      <mass value="0.6"/>
      <inertia ixx="0.00039" iyy="0.000529" izz="0.00039" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 -0.035 0" rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.042" length="0.05"/></geometry>
      <material name="dark"/>
    </visual>
  </link>

  <joint name="rear_right_swing" type="revolute">
    <parent link="rear_right_hip"/>
    <child link="rear_right_thigh"/>
    <origin xyz="0 -0.06 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1" upper="2.5" effort="25" velocity="20"/>
  </joint>
  <link name="rear_right_thigh">
    <inertial>
      <origin xyz="0 0 -0.1"/>
      <mass value="0.7"/>
      <inertia ixx="0.00238" iyy="0.00243" izz="0.000139" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1"/>
      <geometry><box size="0.04 0.028 0.2"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.1"/>
      <geometry><box size="0.04 0.028 0.2"/></geometry>
    </collision>
  </link>

  <joint name="rear_right_knee" type="revolute">
    <parent link="rear_right_thigh"/>
    <child link="rear_right_shin"/>
    <origin xyz="0 0 -0.2"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.6" upper="-0.4" effort="35" velocity="20"/>
  </joint>
  <link name="rear_right_shin">
    <inertial>
      <origin xyz="0 0 -0.09"/>
      <mass value="0.15"/>
      <inertia ixx="0.00041" iyy="0.00041" izz="1.08e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.09"/>
      <geometry><cylinder radius="0.012" length="0.18"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.09"/>
      <geometry><cylinder radius="0.012" length="0.18"/></geometry>
    </collision>
    <visual>
      <origin rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.024" length="0.034"/></geometry>
      <material name="dark"/>
    </visual>
  </link>

  <joint name="rear_right_ankle" type="fixed">
    <parent link="rear_right_shin"/>
    <child link="rear_right_foot"/>
    <origin xyz="0 0 -0.2"/>
  </joint>
  <link name="rear_right_foot">
    <inertial>
      <mass value="0.05"/>
      <inertia ixx="9.68e-06" iyy="9.68e-06" izz="9.68e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><sphere radius="0.022"/></geometry>
      <material name="yellow"/>
    </visual>
    <collision>
      <geometry><sphere radius="0.022"/></geometry>
    </collision>
  </link>
</robot>
