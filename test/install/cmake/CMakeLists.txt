cmake_minimum_required(VERSION 3.13)
project(outside C)

find_package(odeon 0.1 REQUIRED)
add_executable(outside ../outside.c)
target_link_libraries(outside odeon::odeon)

if(TARGET odeon::view)
  target_compile_definitions(outside PRIVATE WITH_VIEW)
  target_link_libraries(outside odeon::view)
endif()
