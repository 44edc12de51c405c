# How CPack makes a tarball and, where there is dpkg, a .deb of all that is installed.
set(CPACK_PACKAGE_NAME tactus)
set(CPACK_PACKAGE_VENDOR "The Tactus authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_PACKAGE_DESCRIPTION
"A C library for rigid bodies, contact events, queries and rollback, which
gives the same bits on any threads, processor and compiler. This package has
the libraries and their headers, examples, and the tactus command, which runs
scenes and serves games to browsers, from one node or from a cluster.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
string(TOLOWER "tactus-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmd-dev, libwebsockets-dev, redis-server")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# CPack can write these itself, but then warns of each game module that it has no soname.
set(control "${PROJECT_BINARY_DIR}/generated/debian")
file(CONFIGURE OUTPUT "${control}/shlibs" CONTENT "libtactus ${PROJECT_VERSION_MAJOR} tactus (>= ${PROJECT_VERSION})\n")
file(CONFIGURE OUTPUT "${control}/triggers" CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${control}/shlibs" "${control}/triggers")

include(CPack)
