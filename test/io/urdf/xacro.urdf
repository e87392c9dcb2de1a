<?xml version="1.0"?>
<robot name="xacro" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:property name="side" value="0.2"/>
  <link name="base">
    <visual><geometry><box size="${side} ${side} ${side}"/></geometry></visual>
  </link>
</robot>
