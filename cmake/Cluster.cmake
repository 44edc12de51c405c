# tactus::cluster: one world over many nodes that share Redis.
tactus_find_library(hiredis hiredis/hiredis.h libhiredis-dev)
find_package(Threads REQUIRED)

# Each Lua script becomes a list of bytes, for src/cluster/store/connection.c to include.
set(cluster_generated "${PROJECT_BINARY_DIR}/generated/cluster")
file(GLOB scripts CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/cluster/store/scripts/*.lua")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
foreach(script IN LISTS scripts)
    cmake_path(GET script FILENAME name)
    file(READ "${script}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(CONFIGURE OUTPUT "${cluster_generated}/${name}.inc" CONTENT "${bytes}0\n")
endforeach()

# The fault tests build the layer a second time, with its kill points.
function(tactus_cluster_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/cluster/*.c")
    tactus_layer(${name} ${sources})
    target_include_directories(tactus_${name} PRIVATE "${cluster_generated}")
    target_link_libraries(tactus_${name}
        PUBLIC tactus::node tactus::hiredis Threads::Threads)
endfunction()

tactus_cluster_layer(cluster)
