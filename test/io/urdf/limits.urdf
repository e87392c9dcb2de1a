<?xml version="1.0"?>
<!-- Limits and axes as files give them, and as they fail to. -->
<robot name="limits">
  <link name="base"/>

  <link name="wide">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="wide" type="revolute">
    <parent link="base"/><child link="wide"/>
    <axis xyz="0 0 -2"/>
    <limit lower="-10" upper="7" effort="5" velocity="30"/>
    <dynamics damping="0.25" friction="0.125" K="7"/>
  </joint>

  <link name="offset">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="offset" type="revolute">
    <parent link="base"/><child link="offset"/>
    <axis xyz="0 3 4"/>
    <limit lower="-2.5" upper="-0.5" effort="5" velocity="1"/>
  </joint>

  <link name="exported">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="exported" type="revolute">
    <parent link="base"/><child link="exported"/>
    <limit lower="0" upper="0" effort="0" velocity="0"/>
  </joint>

  <link name="locked">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="locked" type="revolute">
    <parent link="base"/><child link="locked"/>
    <limit lower="0.5" upper="0.5" effort="1" velocity="1"/>
  </joint>

  <link name="steering">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="steering" type="continuous">
    <parent link="base"/><child link="steering"/>
    <limit lower="-1" upper="1" effort="10" velocity="100"/>
  </joint>

  <link name="wheel">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="wheel" type="continuous">
    <parent link="base"/><child link="wheel"/>
  </joint>

  <link name="bare_slider">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="bare_slider" type="prismatic">
    <parent link="base"/><child link="bare_slider"/>
  </joint>

  <link name="rangeless">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="rangeless" type="revolute">
    <parent link="base"/><child link="rangeless"/>
    <limit effort="2" velocity="3"/>
  </joint>

  <link name="reversed">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="reversed" type="revolute">
    <parent link="base"/><child link="reversed"/>
    <limit lower="1" upper="-1" effort="2" velocity="3"/>
  </joint>

  <link name="one_sided">
    <inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
  </link>
  <joint name="one_sided" type="prismatic">
    <parent link="base"/><child link="one_sided"/>
    <limit upper="0.25" effort="inf" velocity="1.79769e+308"/>
  </joint>
</robot>
