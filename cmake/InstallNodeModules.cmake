# A script for `cmake -P`: makes web/node_modules match the lock file, and does nothing if it does.
# All build folders share that one copy, so they take turns. -DNPM=PATH names another npm.
cmake_minimum_required(VERSION 3.21)

if(NOT NPM)
    set(NPM npm)
endif()
cmake_path(SET web NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../web")
set(stamp "${web}/node_modules/.installed")

file(LOCK "${web}/.install-lock")
file(SHA256 "${web}/package-lock.json" wanted)
if(EXISTS "${stamp}")
    file(READ "${stamp}" installed)
endif()
if(NOT wanted STREQUAL installed)
    message(NOTICE "Installing with npm: the packages of web/package-lock.json")
    execute_process(COMMAND "${NPM}" ci --include=dev --loglevel=error
        WORKING_DIRECTORY "${web}" OUTPUT_QUIET RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "`npm ci` failed in ${web}. To leave the viewer out, pass -DTACTUS_VIEWER=OFF.")
    endif()
    file(WRITE "${stamp}" "${wanted}")
endif()
