cmake_minimum_required(VERSION 3.16)
project(diflo NONE)

find_package(ament_cmake REQUIRED)

get_filename_component(here "${CMAKE_CURRENT_SOURCE_DIR}" REALPATH)
get_filename_component(checkout "${here}/../.." ABSOLUTE)
if(NOT EXISTS "${checkout}/scripts/launch")
  message(FATAL_ERROR "${here} is not in a diflo checkout. "
    "Link the package into the workspace instead of copying it: ln -s CHECKOUT/launch/diflo src/")
endif()

# The launcher builds on first use. Let that be now, and not when the robot starts.
add_custom_target(jars ALL COMMAND "${checkout}/diflo" --version VERBATIM)

# The executable runs the checkout's launcher, and exec lets signals through to Java.
string(REPLACE "'" "'\\''" quoted "${checkout}")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/diflo" "#!/bin/sh\nexec '${quoted}/diflo' \"$@\"\n")

install(PROGRAMS "${CMAKE_CURRENT_BINARY_DIR}/diflo" DESTINATION lib/${PROJECT_NAME})
install(PROGRAMS "${CMAKE_CURRENT_BINARY_DIR}/diflo" DESTINATION bin)
install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME})
ament_package()
