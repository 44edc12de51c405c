# Drivers that play the benchmark scenes on other engines. This is a project of its own: see ./configure.
cmake_minimum_required(VERSION 3.21)
project(TactusPeers LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra)

# The packaged Jolt is a Distribution build, and its headers must be compiled to match.
set(CMAKE_BUILD_TYPE Distribution)
set(CMAKE_CXX_FLAGS_DISTRIBUTION "-O3 -DNDEBUG")

add_library(harness STATIC harness.cpp rays.cpp)

find_package(Jolt REQUIRED)
add_executable(jolt jolt.cpp)
target_compile_options(jolt PRIVATE -ffp-contract=off -fno-rtti)
target_link_libraries(jolt PRIVATE harness Jolt::Jolt)

find_library(ODE_LIBRARY ode)
if(ODE_LIBRARY)
    add_executable(ode ode.cpp)
    target_link_libraries(ode PRIVATE harness "${ODE_LIBRARY}")
endif()
