# The benchmarks that a scene file cannot express. Their seeded random numbers are those of the tests.

# Optimising each at link time takes as long as compiling physics. `make bench` builds without the tests.
function(optimise_benchmark target)
    if(NOT TACTUS_BUILD_TESTS)
        tactus_optimise_at_link_time(${target})
    endif()
endfunction()

foreach(name living worlds)
    add_executable(bench_${name} ${name}.c)
    set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
    target_include_directories(bench_${name} PRIVATE ../tests)
    target_link_libraries(bench_${name} PRIVATE tactus::tactus)
    optimise_benchmark(bench_${name})
endforeach()

if(TACTUS_BUILD_COMMAND)
    add_executable(bench_saving saving.c)
    set_target_properties(bench_saving PROPERTIES OUTPUT_NAME saving)
    target_include_directories(bench_saving PRIVATE ../src)
    target_link_libraries(bench_saving PRIVATE tactus::scene)
    optimise_benchmark(bench_saving)

    tactus_module(bench_wander wander wander.c)
    target_include_directories(bench_wander PRIVATE ../tests)
endif()

# The load generator, which runs the real command with a game of its own.
if(TACTUS_BUILD_COMMAND)
    tactus_module(bench_plaza plaza load/game.c)
    target_include_directories(bench_plaza PRIVATE ../tests)
    add_executable(bench_load load/main.c load/node_process.c load/swarm.c)
    set_target_properties(bench_load PROPERTIES OUTPUT_NAME load)
    target_link_libraries(bench_load PRIVATE test_client tactus::tactus)
    target_compile_definitions(bench_load PRIVATE
        TACTUS_COMMAND="$<TARGET_FILE:tactus_command>" LOAD_GAME="$<TARGET_FILE:bench_plaza>")
    add_dependencies(bench_load tactus_command bench_plaza)
    add_test(NAME bench/load COMMAND bench_load 20 1 10) # it fails if the node breaks the protocol
endif()
