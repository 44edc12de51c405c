# What is installed, and where. No installed file names the prefix, so the whole can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(templates "${CMAKE_CURRENT_LIST_DIR}/installed")
set(filled "${PROJECT_BINARY_DIR}/generated/installed")
set(cmake_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tactus")
set(data_folder "${CMAKE_INSTALL_DATADIR}/tactus")
set(doc_folder "${CMAKE_INSTALL_DATADIR}/doc/tactus")

# pkg-config finds both folders from that of its own file.
set(pc_folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${pc_folder}" OUTPUT_VARIABLE pc_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE pc_libdir)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}"
           OUTPUT_VARIABLE pc_includedir)

# Installs the static library `archive` and the further targets, with NAME.pc and NAME-targets.cmake.
function(tactus_install_library name archive)
    install(TARGETS ${archive} ${ARGN} EXPORT ${name}-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT ${name}-targets NAMESPACE tactus:: DESTINATION "${cmake_folder}")
    configure_file("${templates}/${name}.pc.in" "${filled}/${name}.pc" @ONLY)
    install(FILES "${filled}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
    if(TACTUS_USE_LTO)
        # Any other version of GCC would refuse the archive for its bytecode.
        install(CODE "
            set(file \"${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:${archive}>\")
            cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}/\")
            execute_process(COMMAND \"${CMAKE_OBJCOPY}\" -R .gnu.lto_* -R .gnu.debuglto_* \"\$ENV{DESTDIR}\${file}\"
                            COMMAND_ERROR_IS_FATAL ANY)")
    endif()
endfunction()

tactus_install_library(tactus tactus_static tactus_shared tactus_module)
install(DIRECTORY include/tactus TYPE INCLUDE)
install(FILES README.md LICENSE DESTINATION "${doc_folder}")
install(DIRECTORY docs DESTINATION "${doc_folder}" FILES_MATCHING PATTERN *.md PATTERN *.jpg PATTERN *.svg)

configure_file("${templates}/tactus-config.cmake.in" "${filled}/tactus-config.cmake" @ONLY)
write_basic_package_version_file("${filled}/tactus-config-version.cmake" COMPATIBILITY SameMajorVersion)
install(FILES "${filled}/tactus-config.cmake" "${filled}/tactus-config-version.cmake" DESTINATION "${cmake_folder}")

if(NOT TACTUS_BUILD_COMMAND)
    return()
endif()

set_target_properties(tactus_node PROPERTIES EXPORT_NAME node)
tactus_install_library(tactus-node tactus_node)
install(TARGETS tactus_command)
install(FILES docs/tactus.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES docs/scene.schema.json DESTINATION "${data_folder}")
# The starter builds only as `tactus new` writes it.
install(DIRECTORY examples DESTINATION "${data_folder}" PATTERN CMakeLists.txt EXCLUDE PATTERN starter EXCLUDE)

# Debian's name for the licences of all that a package holds.
if(TACTUS_VIEWER)
    install(FILES "${PROJECT_BINARY_DIR}/web/licenses.txt" DESTINATION "${doc_folder}" RENAME copyright)
else()
    install(FILES LICENSE DESTINATION "${doc_folder}" RENAME copyright)
endif()

if(TACTUS_PHYSICS AND TACTUS_BUILD_EXAMPLES)
    get_directory_property(games DIRECTORY examples BUILDSYSTEM_TARGETS)
    list(FILTER games INCLUDE REGEX "_module$")
    install(TARGETS ${games} LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/tactus")
endif()
