# The benchmarks that a scene file cannot express. Their seeded random numbers are those of the tests.
foreach(name living worlds)
    add_executable(bench_${name} ${name}.c)
    set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
    target_include_directories(bench_${name} PRIVATE ../tests)
    target_link_libraries(bench_${name} PRIVATE tactus::tactus)
    tactus_optimise_at_link_time(bench_${name})
endforeach()

if(TACTUS_BUILD_COMMAND)
    tactus_module(bench_wander wander wander.c)
    target_include_directories(bench_wander PRIVATE ../tests)
endif()
