# A studio's project, which takes Tactus as a subproject and builds the game in the file GAME.
cmake_minimum_required(VERSION 3.21)
project(Studio LANGUAGES C)

add_subdirectory(../.. tactus)
if(TARGET tactus::jansson OR TARGET tactus::cmocka)
    message(FATAL_ERROR "As a subproject, Tactus must need only a compiler.")
endif()

add_executable(game "${GAME}")
target_link_libraries(game PRIVATE tactus::tactus)
