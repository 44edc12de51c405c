# Each web/test/NAME.test.js is the test web/NAME. Those in web/test/browser/ need Chromium. They and the
# schema's many runs would only show a sanitizer more of the same.
tactus_module(test_web_yard yard web/yard.c)
set_target_properties(test_web_yard PROPERTIES LIBRARY_OUTPUT_DIRECTORY web)

set(web "${PROJECT_SOURCE_DIR}/web")
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${web}/test" "${web}/test/*.test.js" "${web}/test/browser/*.test.js")
if(TACTUS_SANITIZE)
    list(FILTER scripts EXCLUDE REGEX "^(browser/|schema)")
endif()
if(NOT TACTUS_BUILD_EXAMPLES)
    list(REMOVE_ITEM scripts browser/games.test.js)
endif()

add_test(NAME web/packages
    COMMAND "${CMAKE_COMMAND}" "-DNPM=${TACTUS_NPM}" -P "${PROJECT_SOURCE_DIR}/cmake/InstallNodeModules.cmake")
set_tests_properties(web/packages PROPERTIES FIXTURES_SETUP node_modules)

foreach(script IN LISTS scripts)
    string(REPLACE ".test.js" "" name "web/${script}")
    add_test(NAME ${name} WORKING_DIRECTORY "${web}"
        COMMAND "${TACTUS_NODE}" --test-reporter=./test/support/reporter.js test/${script})
    set_tests_properties(${name} PROPERTIES
        FIXTURES_REQUIRED node_modules ENVIRONMENT "TACTUS_BUILD=${PROJECT_BINARY_DIR}")
    if(script MATCHES "^browser/")
        # Software WebGL takes every core, so they take turns, and start early so as not to be left for last.
        set_tests_properties(${name} PROPERTIES RESOURCE_LOCK browser COST 50)
    endif()
endforeach()
