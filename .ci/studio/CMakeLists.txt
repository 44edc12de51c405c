# A studio's project, for .ci/package. It builds game.c with Tactus from the git URL in REPOSITORY, or else with an
# installed one. With SERVER, it also builds module.c as a module and into a server.
cmake_minimum_required(VERSION 3.21)
project(Studio LANGUAGES C)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(tactus GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
    FetchContent_MakeAvailable(tactus)
elseif(SERVER)
    find_package(tactus 1.0 REQUIRED COMPONENTS node)
else()
    find_package(tactus 1.0 REQUIRED)
endif()

add_executable(static_game game.c)
target_link_libraries(static_game PRIVATE tactus::tactus)

add_executable(shared_game game.c)
target_link_libraries(shared_game PRIVATE tactus::shared)

if(SERVER)
    add_library(module MODULE module.c)
    target_link_libraries(module PRIVATE tactus::module)

    add_executable(server server.c module.c)
    target_link_libraries(server PRIVATE tactus::node ${SERVER_LIBRARIES})
endif()
