<?xml version="1.0"?>
<!-- Six joints and a parallel gripper. The tool lies between the fingertips, its Z along them. -->
<robot name="arm">
  <material name="shell"><color rgba="0.88 0.89 0.91 1"/></material>
  <material name="dark"><color rgba="0.17 0.18 0.21 1"/></material>
  <material name="orange"><color rgba="0.95 0.5 0.13 1"/></material>

  <link name="base">
    <inertial>
      <origin xyz="0 0 0.04"/>
      <mass value="4"/>
      <inertia ixx="0.0102" iyy="0.0102" izz="0.0162" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.04"/>
      <geometry><cylinder radius="0.09" length="0.08"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.04"/>
      <geometry><cylinder radius="0.09" length="0.08"/></geometry>
    </collision>
  </link>

  <joint name="pan" type="revolute">
    <parent link="base"/>
    <child link="turret"/>
    <origin xyz="0 0 0.08"/>
    <axis xyz="0 0 1"/>
    <limit lower="-3" upper="3" effort="80" velocity="3"/>
  </joint>
  <link name="turret">
    <inertial>
      <origin xyz="0 0 0.05"/>
      <mass value="2"/>
      <inertia ixx="0.00378" iyy="0.00378" izz="0.00423" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.05"/>
      <geometry><cylinder radius="0.065" length="0.1"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.05"/>
      <geometry><cylinder radius="0.065" length="0.1"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 0.12" rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.06" length="0.14"/></geometry>
      <material name="orange"/>
    </visual>
  </link>

  <joint name="shoulder" type="revolute">
    <parent link="turret"/>
    <child link="upper_arm"/>
    <origin xyz="0 0 0.12"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.9" upper="1.9" effort="80" velocity="3"/>
  </joint>
  <link name="upper_arm">
    <inertial>
      <origin xyz="0 0 0.18"/>
      <mass value="2.5"/>
      <inertia ixx="0.0281" iyy="0.0281" izz="0.00221" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.18"/>
      <geometry><cylinder radius="0.042" length="0.36"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.18"/>
      <geometry><cylinder radius="0.042" length="0.36"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 0.36" rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.05" length="0.115"/></geometry>
      <material name="orange"/>
    </visual>
  </link>

  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/>
    <child link="forearm"/>
    <origin xyz="0 0 0.36"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.6" upper="2.6" effort="50" velocity="3"/>
  </joint>
  <link name="forearm">
    <inertial>
      <origin xyz="0 0 0.09"/>
      <mass value="1.2"/>
      <inertia ixx="0.00363" iyy="0.00363" izz="0.000778" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.09"/>
      <geometry><cylinder radius="0.036" length="0.18"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.09"/>
      <geometry><cylinder radius="0.036" length="0.18"/></geometry>
    </collision>
  </link>

  <joint name="forearm_roll" type="revolute">
    <parent link="forearm"/>
    <child link="wrist"/>
    <origin xyz="0 0 0.18"/>
    <axis xyz="0 0 1"/>
    <limit lower="-3" upper="3" effort="20" velocity="4"/>
  </joint>
  <link name="wrist">
    <inertial>
      <origin xyz="0 0 0.07"/>
      <mass value="0.7"/>
      <inertia ixx="0.0013" iyy="0.0013" izz="0.000315" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.07"/>
      <geometry><cylinder radius="0.03" length="0.14"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.07"/>
      <geometry><cylinder radius="0.03" length="0.14"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 0.005"/>
      <geometry><cylinder radius="0.037" length="0.01"/></geometry>
      <material name="dark"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.14" rpy="1.570796327 0 0"/>
      <geometry><cylinder radius="0.036" length="0.085"/></geometry>
      <material name="orange"/>
    </visual>
  </link>

  <joint name="wrist_pitch" type="revolute">
    <parent link="wrist"/>
    <child link="flange"/>
    <origin xyz="0 0 0.14"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.1" upper="2.1" effort="20" velocity="4"/>
  </joint>
  <link name="flange">
    <inertial>
      <origin xyz="0 0 0.035"/>
      <mass value="0.4"/>
      <inertia ixx="0.000242" iyy="0.000242" izz="0.000157" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.035"/>
      <geometry><cylinder radius="0.028" length="0.07"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.035"/>
      <geometry><cylinder radius="0.028" length="0.07"/></geometry>
    </collision>
  </link>

  <joint name="wrist_roll" type="revolute">
    <parent link="flange"/>
    <child link="hand"/>
    <origin xyz="0 0 0.07"/>
    <axis xyz="0 0 1"/>
    <limit lower="-3" upper="3" effort="10" velocity="4"/>
  </joint>
  <link name="hand">
    <inertial>
      <origin xyz="0 0 0.02"/>
      <mass value="0.4"/>
      <inertia ixx="0.000457" iyy="0.000121" izz="0.000471" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.02"/>
      <geometry><box size="0.045 0.11 0.04"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.02"/>
      <geometry><box size="0.045 0.11 0.04"/></geometry>
    </collision>
  </link>

  <joint name="grip" type="prismatic">
    <parent link="hand"/>
    <child link="left_finger"/>
    <origin xyz="0 0 0.04"/>
    <axis xyz="0 1 0"/>
    <limit lower="0" upper="0.04" effort="40" velocity="0.2"/>
  </joint>
  <link name="left_finger">
    <inertial>
      <origin xyz="0 0.005 0.0325"/>
      <mass value="0.05"/>
      <inertia ixx="1.8e-05" iyy="2e-05" izz="2.82e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0.005 0.0325"/>
      <geometry><box size="0.024 0.01 0.065"/></geometry>
      <material name="orange"/>
    </visual>
    <collision>
      <origin xyz="0 0.005 0.0325"/>
      <geometry><box size="0.024 0.01 0.065"/></geometry>
    </collision>
  </link>

  <joint name="right_grip" type="prismatic">
    <parent link="hand"/>
    <child link="right_finger"/>
    <origin xyz="0 0 0.04"/>
    <axis xyz="0 -1 0"/>
    <limit lower="0" upper="0.04" effort="40" velocity="0.2"/>
    <mimic joint="grip"/>
  </joint>
  <link name="right_finger">
    <inertial>
      <origin xyz="0 -0.005 0.0325"/>
      <mass value="0.05"/>
      <inertia ixx="1.8e-05" iyy="2e-05" izz="2.82e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 -0.005 0.0325"/>
      <geometry><box size="0.024 0.01 0.065"/></geometry>
      <material name="orange"/>
    </visual>
    <collision>
      <origin xyz="0 -0.005 0.0325"/>
      <geometry><box size="0.024 0.01 0.065"/></geometry>
    </collision>
  </link>

  <joint name="tool_mount" type="fixed">
    <parent link="hand"/>
    <child link="tool"/>
    <origin xyz="0 0 0.09"/>
  </joint>
  <link name="tool"/>
</robot>
