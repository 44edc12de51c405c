# Each manual/test_NAME.py holds the README, the manual or the man page to the product, as the test manual/NAME.
set(environment
    "TACTUS_COMMAND=$<TARGET_FILE:tactus_command>"
    "TACTUS_LIBRARY=$<TARGET_FILE:tactus::tactus>"
    "CC=${CMAKE_C_COMPILER}")
file(GLOB scripts CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/test_*.py")
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REPLACE "test_" "manual/" name ${name})
    add_test(NAME ${name} COMMAND python3 -B "${script}")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
