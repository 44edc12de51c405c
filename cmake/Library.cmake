# What a game links: core, and physics unless it is switched off. The two share private functions, so they are one
# library. Both of its kinds are made of the layers' objects.
set(objects $<TARGET_OBJECTS:tactus_core>)
set(system_libraries m)
if(TACTUS_PHYSICS)
    list(APPEND objects $<TARGET_OBJECTS:tactus_physics>)
    list(APPEND system_libraries Threads::Threads)
endif()

# Gives a target the public headers, and the name tactus::NAME both here and once installed.
function(tactus_publish target name)
    add_library(tactus::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
endfunction()

add_library(tactus_static STATIC ${objects})
tactus_publish(tactus_static tactus)
target_link_libraries(tactus_static PUBLIC ${system_libraries})

add_library(tactus_shared SHARED ${objects})
tactus_publish(tactus_shared shared)
target_link_libraries(tactus_shared PRIVATE ${system_libraries} INTERFACE m)
set_target_properties(tactus_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
tactus_optimise_at_link_time(tactus_shared)
if(NOT TACTUS_INSTALL)
    set_target_properties(tactus_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# A program with both kinds would have two copies of core. CMake refuses it, as they disagree on this property.
foreach(kind static shared)
    set_target_properties(tactus_${kind} PROPERTIES OUTPUT_NAME tactus LINKER_LANGUAGE C
        COMPATIBLE_INTERFACE_STRING TACTUS_STATIC_OR_SHARED INTERFACE_TACTUS_STATIC_OR_SHARED ${kind})
endforeach()

if(WIN32)
    # Windows has no hidden symbols, and marking the public ones would need other objects than the archive's. So
    # the linker is given their names.
    file(GLOB headers CONFIGURE_DEPENDS include/tactus/*.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(names "")
    foreach(header IN LISTS headers)
        file(READ "${header}" text)
        string(REGEX MATCHALL "\nTAC_API[^(]+" declarations "${text}")
        list(TRANSFORM declarations REPLACE "^.*[ *\n]" "")
        list(APPEND names ${declarations})
    endforeach()
    set(exports "${PROJECT_BINARY_DIR}/generated/exports.map")
    file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: @names@; local: *; };\n" @ONLY)
    target_link_options(tactus_shared PRIVATE "LINKER:--version-script,${exports}")
    set_target_properties(tactus_shared PROPERTIES
        LINK_DEPENDS "${exports}" RUNTIME_OUTPUT_NAME tactus-${PROJECT_VERSION_MAJOR})
elseif(NOT APPLE)
    # The library's own calls of public functions need no table.
    target_link_options(tactus_shared PRIVATE "LINKER:-Bsymbolic-functions")
endif()

# For a game that `tactus serve --game` loads. It takes the API from the command, so it links no library of ours.
add_library(tactus_module INTERFACE)
tactus_publish(tactus_module module)
target_link_libraries(tactus_module INTERFACE m)
# A fused multiply-add would make a record replay differently on another processor.
target_compile_options(tactus_module INTERFACE -ffp-contract=off)
if(APPLE)
    target_link_options(tactus_module INTERFACE "LINKER:-undefined,dynamic_lookup")
endif()
