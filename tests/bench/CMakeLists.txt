# The benchmarks, which `./dev bench` builds and runs. No other target links Bullet, Embree or OpenSceneGraph.

enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
pkg_check_modules(osg REQUIRED IMPORTED_TARGET openscenegraph-osgViewer openscenegraph-osgTerrain)
find_library(EMBREE_LIBRARY embree3 REQUIRED)
find_package(OpenGL REQUIRED)

# The two terrain renderers are separate programs, so that their peak memory can be compared.
add_executable(bench_terrain_ours EXCLUDE_FROM_ALL terrain_ours.c)
target_link_libraries(bench_terrain_ours PRIVATE lv_render lv_test_support)

add_executable(bench_terrain_osg EXCLUDE_FROM_ALL terrain_osg.cpp)
target_include_directories(bench_terrain_osg PRIVATE ..)
target_compile_options(bench_terrain_osg PRIVATE -Wall -Wextra)
target_link_libraries(bench_terrain_osg PRIVATE PkgConfig::osg PkgConfig::sdl2 OpenGL::GL)

add_executable(bench EXCLUDE_FROM_ALL main.c data.c child.c table.c queries.c balls.c commands.c frames.c geo.c growth.c
                                      tiles.c huge_data.c content.c content_data.c motion.c city.c records.c endurance.c
                                      materials.c drag.c bullet.cpp embree.c)
target_link_libraries(bench PRIVATE lv_test_importer lv_editor lv_tools_bench lv_test_support PkgConfig::bullet ${EMBREE_LIBRARY})
target_compile_definitions(bench PRIVATE LANDVIEW="$<TARGET_FILE:landview>" TERRAIN_OURS="$<TARGET_FILE:bench_terrain_ours>"
                                         TERRAIN_OSG="$<TARGET_FILE:bench_terrain_osg>" REPOSITORY="${PROJECT_SOURCE_DIR}")
add_dependencies(bench landview bench_terrain_ours bench_terrain_osg)
