# The benchmark that a scene file cannot express. Its seeded random numbers are those of the tests.
add_executable(bench_living living.c)
set_target_properties(bench_living PROPERTIES OUTPUT_NAME living)
target_include_directories(bench_living PRIVATE ../tests)
target_link_libraries(bench_living PRIVATE tactus::tactus)
tactus_optimise_at_link_time(bench_living)
