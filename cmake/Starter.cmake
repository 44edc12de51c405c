# What `tactus new` writes, as rows of a C table: the starter games, their Makefile and the public headers.
file(GLOB starter_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" include/tactus/*.h)
# They are strings, longer than standard C promises: clang-tidy takes minutes over as many separate bytes.
set(rows "")
foreach(path IN ITEMS examples/starter/game.c examples/starter/plain.c examples/starter/Makefile ${starter_headers})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(REPLACE "examples/starter/" "" name "${path}")
    string(APPEND rows "{\"${name}\", __extension__ \"${bytes}\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/cli/starter_files.inc CONTENT "${rows}")
target_include_directories(tactus_command PRIVATE "${PROJECT_BINARY_DIR}/generated/cli")
