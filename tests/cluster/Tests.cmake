# The cluster's tests: programs that use its store directly, and the fault tests, which run whole nodes.
if(TACTUS_PHYSICS)
    add_test_folder(cluster * tactus::cluster test_support_cli test_support_node test_support_physics)
    add_test_module(crossing cluster/modules/crossing.c)
    add_dependencies(test_cluster_commands tactus_command)
endif()

# The command again, with its kill points and with safeguards that can be taken away.
tactus_cluster_layer(faulty_cluster)
target_sources(tactus_faulty_cluster PRIVATE cluster/faults/points.c)
target_compile_definitions(tactus_faulty_cluster PRIVATE TACTUS_FAULTS)
get_target_property(sources tactus_command SOURCES)
list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/")
get_target_property(libraries tactus_command LINK_LIBRARIES)
list(TRANSFORM libraries REPLACE "^tactus::cluster$" tactus::faulty_cluster)
add_executable(tactus_faulty ${sources})
set_target_properties(tactus_faulty PROPERTIES OUTPUT_NAME tactus-faulty RUNTIME_OUTPUT_DIRECTORY cluster)
target_include_directories(tactus_faulty PRIVATE $<TARGET_PROPERTY:tactus_command,INCLUDE_DIRECTORIES>)
target_compile_definitions(tactus_faulty PRIVATE $<TARGET_PROPERTY:tactus_command,COMPILE_DEFINITIONS>)
target_link_libraries(tactus_faulty PRIVATE ${libraries})
tactus_export_api(tactus_faulty)

tactus_sources(sources cluster/faults/carousel)
tactus_module(test_carousel carousel ${sources})
set_target_properties(test_carousel PROPERTIES LIBRARY_OUTPUT_DIRECTORY cluster)
target_compile_definitions(test_carousel PRIVATE TACTUS_PHYSICS=$<BOOL:${TACTUS_PHYSICS}>)

add_custom_target(fault_tests DEPENDS tactus_command tactus_faulty test_carousel)

set(modules test_safeguards test_faults)
if(TACTUS_PHYSICS)
    list(PREPEND modules test_physics)
    list(APPEND modules test_stored)
endif()
add_test(NAME cluster/faults COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/cluster/faults/runner.py" ${modules})
set_tests_properties(cluster/faults PROPERTIES
    COST 100 ENVIRONMENT "TACTUS_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts")
