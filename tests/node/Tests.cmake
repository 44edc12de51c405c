# The node's tests, and the modules that they load. Without physics, only those named plain_* run.
set(modules "${CMAKE_CURRENT_BINARY_DIR}/node/modules")
add_custom_target(test_modules)

function(add_test_module name source)
    tactus_module(test_module_${name} ${name} ${source})
    set_target_properties(test_module_${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${modules}")
    target_compile_definitions(test_module_${name} PRIVATE ${ARGN})
    add_dependencies(test_modules test_module_${name})
endfunction()

add_test_module(tally node/modules/tally.c)
add_test_module(follower node/modules/follower.c)
add_test_module(later_version node/modules/unfit.c "VERSION=(TAC_MODULE_VERSION+1)")
add_test_module(missing_symbol node/modules/unfit.c VERSION=TAC_MODULE_VERSION)
add_test_module(no_entry node/modules/unfit.c)
add_test_module(coins ../examples/starter/game.c)
add_test_module(chase ../examples/starter/plain.c)

if(TACTUS_PHYSICS)
    add_test_module(bedlam node/modules/bedlam.c)
    target_include_directories(test_module_bedlam PRIVATE .)
    add_test_folder(node * test_client test_support_cli)
else()
    add_test_folder(node plain_* test_client test_support_cli)
endif()
# The tally game is linked in too, for matches and nodes in a test's own process.
target_sources(test_support_node PRIVATE node/modules/tally.c)
add_dependencies(test_support_node test_modules)
target_compile_definitions(test_support_node PUBLIC
    TACTUS_MODULES="${modules}" TACTUS_PHYSICS=$<BOOL:${TACTUS_PHYSICS}>)
