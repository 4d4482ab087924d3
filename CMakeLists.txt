cmake_minimum_required(VERSION 3.21)
project(landview VERSION 0.2.0 DESCRIPTION "A terrain and building viewer" LANGUAGES C)

set(LANDVIEW_PARTS all CACHE STRING
    "core: dat files and terrain, which need only zlib; library: any world, without SDL or GL; all: the program too")
set_property(CACHE LANDVIEW_PARTS PROPERTY STRINGS core library all)
if(NOT LANDVIEW_PARTS MATCHES "^(core|library|all)$")
    message(FATAL_ERROR "LANDVIEW_PARTS is '${LANDVIEW_PARTS}', and must be core, library or all")
endif()
if(NOT LANDVIEW_PARTS STREQUAL core)
    enable_language(CXX)
endif()

option(LANDVIEW_WERROR "Treat compiler warnings as errors" OFF)
option(LANDVIEW_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(LANDVIEW_THREAD_SANITIZE "Build with the thread sanitizer" OFF)
option(LANDVIEW_BENCH "Configure the benchmarks, which need Bullet, Embree and OpenSceneGraph" OFF)
option(LANDVIEW_FUZZ "Build the fuzzers in place of the tests; needs clang" OFF)

# A build of only the libraries does not require cmocka, so its tests are off unless cmocka is found.
find_path(LANDVIEW_CMOCKA_FOLDER cmocka.h)
mark_as_advanced(LANDVIEW_CMOCKA_FOLDER)
if(PROJECT_IS_TOP_LEVEL AND (LANDVIEW_PARTS STREQUAL all OR LANDVIEW_CMOCKA_FOLDER))
    option(BUILD_TESTING "Build the tests" ON)
else()
    option(BUILD_TESTING "Build the tests" OFF)
endif()

get_property(has_many_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT has_many_configurations)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug, RelWithDebInfo or MinSizeRel" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17) # C++ is used only to wrap Dear ImGui, Draco and protozero
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
add_subdirectory(src)
if(NOT LANDVIEW_FUZZ)
    add_subdirectory(src/api)
    include(cmake/install.cmake)
endif()

enable_testing()
if(LANDVIEW_FUZZ)
    add_subdirectory(tests/fuzz)
elseif(BUILD_TESTING)
    add_subdirectory(tests)
endif()
