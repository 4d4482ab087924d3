# One cmocka program for each test_*.c. Each runs in a folder of its own under scratch/, which is emptied first.

pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(lv_test_support STATIC ${support_sources})
target_include_directories(lv_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(lv_test_support PUBLIC LV_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_compile_options(lv_test_support PUBLIC -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
                                              $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
target_link_libraries(lv_test_support PUBLIC lv_world PkgConfig::cmocka)

# lv_test(NAME LAYER LABEL...): NAME is FOLDER/SUBJECT, for FOLDER/test_SUBJECT.c.
function(lv_test name layer)
    string(REPLACE "/" "/test_" source ${name}.c)
    string(REPLACE "/" "_" program test_${name})
    add_executable(${program} ${source})
    target_link_libraries(${program} PRIVATE lv_${layer} lv_test_support)
    add_test(NAME ${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/support/in_scratch.sh scratch/${name} $<TARGET_FILE:${program}>)
    set_tests_properties(${name} PROPERTIES LABELS "${ARGN}" SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

lv_test(conformance/mesh       world  conformance mesh)
lv_test(conformance/sampler    world  conformance sampler)
lv_test(conformance/dat_vale   world  conformance mesh sampler dat)
lv_test(conformance/draw_list  draw   conformance draw-list)
lv_test(conformance/gl         viewer conformance gl)
lv_test(conformance/ground_gl  viewer conformance gl dat)
lv_test(conformance/rooms_gl   viewer conformance gl dat)
lv_test(conformance/scenery    world  conformance sampler dat)
lv_test(conformance/retail     world  retail)
lv_test(conformance/real_files world  conformance sampler heightmap)

lv_test(base/image             base      base)
lv_test(base/map               base      base)
lv_test(base/output            base      base)
lv_test(base/table             base      base)
lv_test(base/text              base      base)
lv_test(terrain/quadtree       terrain   mesh)
lv_test(dat/container          dat       dat)
lv_test(dat/records            dat       dat)
lv_test(dat/old_files          world     dat)
lv_test(picture/jpeg           picture   dat)
lv_test(heightmap/images         heightmap heightmap)
lv_test(world/dat_world        world     dat)
lv_test(world/ground           world     dat)
lv_test(world/places           world     dat)
lv_test(world/sky              world     dat)
lv_test(world/verify           world     dat)
lv_test(draw/levels            draw      dat draw-list)
lv_test(draw/indoors           draw      dat draw-list)
lv_test(world/populate         draw      demo)
lv_test(viewer/flight          viewer    viewer)
lv_test(cli/commands           cli       cli gl)

add_test(NAME viewer/window COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/viewer/window.sh $<TARGET_FILE:landview>
                                    ${CMAKE_CURRENT_SOURCE_DIR}/data/dat-vale)
set_tests_properties(viewer/window PROPERTIES LABELS "viewer;gl" SKIP_RETURN_CODE 77 TIMEOUT 600)

add_test(NAME layers COMMAND ${CMAKE_COMMAND} -D SOURCE=${PROJECT_SOURCE_DIR}/src -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

# GL drivers are unloaded before the leak check runs, and what they kept then looks lost.
set_tests_properties(conformance/gl conformance/ground_gl conformance/rooms_gl cli/commands viewer/window
                     PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
