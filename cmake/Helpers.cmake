# The few verbs that the CMakeLists.txt files are written in.

# Sets `result` to the C files in the given folders and below, relative to the current source folder.
function(tactus_sources result)
    list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${patterns})
    set(${result} ${files} PARENT_SCOPE)
endfunction()

# Adds one layer as the library tactus::NAME.
function(tactus_layer name)
    add_library(tactus_${name} STATIC ${ARGN})
    add_library(tactus::${name} ALIAS tactus_${name})
    target_include_directories(tactus_${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
    tactus_optimise_at_link_time(tactus_${name})
endfunction()

# Adds an installed library as tactus::NAME, or stops and says which package has it.
function(tactus_find_library name header package)
    find_path(TACTUS_${name}_INCLUDE_DIR ${header})
    find_library(TACTUS_${name}_LIBRARY ${name})
    if(NOT TACTUS_${name}_INCLUDE_DIR OR NOT TACTUS_${name}_LIBRARY)
        message(FATAL_ERROR "Cannot find lib${name} and ${header}. On Debian, install ${package}. To build only "
                            "the library, pass -DTACTUS_BUILD_COMMAND=OFF -DTACTUS_BUILD_TESTS=OFF.")
    endif()
    add_library(tactus::${name} UNKNOWN IMPORTED)
    set_target_properties(tactus::${name} PROPERTIES
        IMPORTED_LOCATION "${TACTUS_${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${TACTUS_${name}_INCLUDE_DIR}")
endfunction()
