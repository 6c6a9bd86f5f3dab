cmake_minimum_required(VERSION 3.16)
project(diflo_msgs)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(std_msgs REQUIRED)

# The definitions are the very files that the node reads. Copies go in a folder named msg, because
# rosidl takes a type's namespace from its folder.
get_filename_component(here "${CMAKE_CURRENT_SOURCE_DIR}" REALPATH)
file(GLOB definitions CONFIGURE_DEPENDS "${here}/../../msgs/src/main/resources/msg/diflo_msgs/*.msg")
if(NOT definitions)
  message(FATAL_ERROR "${here} is not in a diflo checkout. "
    "Link the package into the workspace instead of copying it: ln -s CHECKOUT/launch/diflo_msgs src/")
endif()
foreach(definition IN LISTS definitions)
  get_filename_component(name "${definition}" NAME)
  configure_file("${definition}" "msg/${name}" COPYONLY)
  list(APPEND interfaces "${CMAKE_CURRENT_BINARY_DIR}:msg/${name}")
endforeach()

rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES std_msgs)
ament_export_dependencies(rosidl_default_runtime)
ament_package()
