<?xml version="1.0"?>
<!-- A follower before its leader, one that follows a follower, and one that follows nothing. -->
<robot name="mimic">
  <link name="base"/>

  <link name="second">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="second" type="revolute">
    <parent link="base"/><child link="second"/>
    <limit lower="0" upper="1" effort="1" velocity="1"/>
    <mimic joint="first" multiplier="-2" offset="0.25"/>
  </joint>

  <link name="leader">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="leader" type="revolute">
    <parent link="base"/><child link="leader"/>
    <limit lower="0" upper="1" effort="50" velocity="10"/>
  </joint>

  <link name="first">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="first" type="continuous">
    <parent link="base"/><child link="first"/>
    <mimic joint="leader" offset="0.5"/>
  </joint>

  <link name="rack">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="rack" type="prismatic">
    <parent link="base"/><child link="rack"/>
    <axis xyz="0 0 1"/>
    <limit lower="0" upper="0.1" effort="1" velocity="1"/>
    <mimic joint="leader" multiplier="0.1"/>
  </joint>

  <link name="orphan">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="orphan" type="continuous">
    <parent link="base"/><child link="orphan"/>
    <mimic joint="nobody"/>
  </joint>
</robot>
