<?xml version="1.0"?>
<!-- Meshes of every format, named in every way. Each is a corner of a cube: a tetrahedron. -->
<robot name="hand">
  <link name="palm">
    <inertial><mass value="1"/><inertia ixx="1" iyy="1" izz="1"/></inertial>
    <visual>
      <geometry><mesh filename="package://hand_description/meshes/visual/corner.STL"/></geometry>
      <material name="teal"><color rgba="0 0.5 0.5 1"/></material>
    </visual>
    <collision>
      <geometry>
        <mesh filename="package://hand_description/meshes/collision/corner.STL"
              scale="0.001 0.002 0.003"/>
      </geometry>
    </collision>
  </link>

  <link name="mirrored">
    <visual>
      <geometry><mesh filename="../../meshes/visual/corner.STL" scale="1 -1 1"/></geometry>
    </visual>
    <collision>
      <geometry><mesh filename="../../meshes/visual/corner.STL" scale="1 -1 1"/></geometry>
    </collision>
  </link>

  <link name="pincer">
    <visual>
      <geometry><mesh filename="$(find hand_description)/meshes/pincer.obj"/></geometry>
    </visual>
    <collision>
      <geometry><mesh filename="..\..\meshes\pincer.obj" scale="0.5"/></geometry>
    </collision>
  </link>

  <link name="centimetres">
    <visual>
      <geometry><mesh filename="package://hand_description/meshes/corner.dae"/></geometry>
      <material name="teal"/>
    </visual>
    <collision>
      <geometry>
        <mesh filename="file:///home/author/hand_description/meshes/corner.dae"/>
      </geometry>
    </collision>
  </link>

  <link name="gltf">
    <visual>
      <geometry><mesh filename="package://hand_description/meshes/corner.gltf"/></geometry>
    </visual>
  </link>

  <link name="unseen">
    <visual>
      <geometry><mesh filename="package://hand_description/meshes/absent.dae"/></geometry>
      <material name="teal"/>
    </visual>
    <collision><geometry><sphere radius="0.1"/></geometry></collision>
  </link>

  <joint name="a" type="fixed"><parent link="palm"/><child link="mirrored"/></joint>
  <joint name="b" type="fixed"><parent link="palm"/><child link="pincer"/></joint>
  <joint name="c" type="fixed"><parent link="palm"/><child link="centimetres"/></joint>
  <joint name="d" type="fixed"><parent link="palm"/><child link="gltf"/></joint>
  <joint name="e" type="fixed"><parent link="palm"/><child link="unseen"/></joint>
</robot>
