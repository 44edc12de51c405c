# The object tactus_web_assets: the viewer and the JavaScript client, bundled from web/ into a C table.
option(TACTUS_VIEWER "Compile the viewer and the JavaScript client into the node (needs Node.js and npm)" ON)

set(web "${PROJECT_SOURCE_DIR}/web")
if(TACTUS_VIEWER)
    find_program(TACTUS_NODE node)
    find_program(TACTUS_NPM npm)
    if(NOT TACTUS_NODE OR NOT TACTUS_NPM)
        message(FATAL_ERROR "Cannot find node and npm. On Debian, install nodejs and npm. To leave the viewer "
                            "out, pass -DTACTUS_VIEWER=OFF.")
    endif()

    set(table "${PROJECT_BINARY_DIR}/web/assets.c")
    file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS "${web}/client/*.js" "${web}/viewer/*")
    add_custom_command(OUTPUT "${table}"
        COMMAND "${CMAKE_COMMAND}" "-DNPM=${TACTUS_NPM}" -P "${CMAKE_CURRENT_LIST_DIR}/InstallNodeModules.cmake"
        COMMAND "${TACTUS_NODE}" "${web}/embed.js" "${table}"
        DEPENDS ${web_sources} "${web}/embed.js" "${web}/package-lock.json" "${PROJECT_SOURCE_DIR}/LICENSE"
        COMMENT "Bundling the viewer"
        VERBATIM)
else()
    set(table "${PROJECT_BINARY_DIR}/web/no_assets.c")
    file(CONFIGURE OUTPUT "${table}"
        CONTENT "#include \"node/gateway/assets.h\"\nconst web_asset tac_web_assets[] = {{0}};\n")
endif()

add_library(tactus_web_assets OBJECT "${table}")
target_include_directories(tactus_web_assets PRIVATE "${PROJECT_SOURCE_DIR}/src")
# clang-tidy reads that list, before anything is built.
set_target_properties(tactus_web_assets PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
