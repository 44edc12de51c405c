# Every example ends by itself, and is also run as a test.

# Adds the program examples/NAME, as the target example_NAME.
function(add_example name source)
    add_executable(example_${name} "${source}")
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example_${name} PRIVATE ${ARGN} tactus::tactus)
    add_test(NAME example/${name} COMMAND example_${name})
endfunction()

file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(program IN LISTS programs)
    cmake_path(GET program STEM name)
    add_example(${name} "${program}")
endforeach()

# Each game is a library, so that its tests can play it too.
foreach(game arena skimmer)
    tactus_sources(sources ${game})
    list(REMOVE_ITEM sources ${game}/main.c)
    add_library(${game}_game STATIC ${sources})
    target_include_directories(${game}_game PUBLIC .)
    target_link_libraries(${game}_game PUBLIC tactus::tactus)
    add_example(${game} ${game}/main.c ${game}_game)
endforeach()

# The README's first C block is a complete game.
file(GLOB readme CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md")
if(readme)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${readme}")
    file(READ "${readme}" text)
    if(NOT text MATCHES "\n```c\r?\n(.*)")
        message(FATAL_ERROR "README.md has no block of C.")
    endif()
    string(FIND "${CMAKE_MATCH_1}" "\n```" length)
    string(SUBSTRING "${CMAKE_MATCH_1}" 0 ${length} game)
    file(CONFIGURE OUTPUT readme_game.c CONTENT "@game@\n" @ONLY)
    add_example(readme_game "${CMAKE_CURRENT_BINARY_DIR}/readme_game.c")
endif()

if(TACTUS_BUILD_COMMAND)
    file(GLOB scenes CONFIGURE_DEPENDS scenes/*.json)
    foreach(scene IN LISTS scenes)
        cmake_path(GET scene STEM name)
        add_test(NAME scene/${name} COMMAND tactus_command run "${scene}" --quiet)
    endforeach()
endif()
