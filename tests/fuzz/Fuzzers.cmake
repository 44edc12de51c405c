# Each fuzz/NAME.c, with any files in fuzz/NAME/, is a libFuzzer program: the target fuzz_NAME, built as
# tests/fuzzers/NAME. The target `fuzzers` is all of them.
tactus_sources(sources fuzz/support)
add_library(fuzz_support STATIC EXCLUDE_FROM_ALL ${sources} node/modules/tally.c)
target_link_libraries(fuzz_support PUBLIC test_support_physics tactus::scene test_client)
add_custom_target(fuzzers)

file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" fuzz/*.c)
foreach(program IN LISTS programs)
    cmake_path(GET program STEM name)
    tactus_sources(parts fuzz/${name})
    if(TACTUS_FUZZ)
        add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${program} ${parts})
        set_target_properties(fuzz_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY fuzzers)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        # For clang-tidy, which reads the compile commands.
        add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL ${program} ${parts})
    endif()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
    add_dependencies(fuzzers fuzz_${name})
endforeach()

target_link_options(fuzz_scene PRIVATE LINKER:--wrap=tac_shapes_load_mesh,--wrap=tac_read_counts)
target_link_options(fuzz_wire PRIVATE LINKER:--wrap=tac_listener_open,--wrap=pthread_create,--wrap=pthread_join)
