cmake_minimum_required(VERSION 3.21)
project(landview VERSION 0.1.0 DESCRIPTION "A terrain and building viewer" LANGUAGES C CXX)

option(LANDVIEW_WERROR "Treat compiler warnings as errors" OFF)
option(LANDVIEW_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(LANDVIEW_THREAD_SANITIZE "Build with the thread sanitizer" OFF)
option(LANDVIEW_BENCH "Offer the benchmarks, which need the peers" OFF)
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17) # only for what wraps Dear ImGui
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
add_subdirectory(src)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
