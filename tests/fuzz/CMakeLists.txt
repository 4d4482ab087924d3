# The `fuzz` preset builds this in place of the tests, and run.sh runs it.

pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB sources CONFIGURE_DEPENDS *.c)
# Only the parts of the viewer that read files are built, because the rest would double the build time.
file(GLOB viewer_sources ${PROJECT_SOURCE_DIR}/src/viewer/settings/*.c ${PROJECT_SOURCE_DIR}/src/viewer/keys.c)
add_executable(fuzz ${sources} ${viewer_sources} ../support/check.c ../support/dat_records.c ../support/dat_writer.c
               ../support/serve/importer.c)
target_include_directories(fuzz PRIVATE ..)
target_compile_definitions(fuzz PRIVATE LV_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
target_compile_options(fuzz PRIVATE -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers)
target_link_libraries(fuzz PRIVATE lv_formats_importer lv_scene lv_visibility lv_physics lv_tools_records lv_tools_compare
                                   PkgConfig::sdl2 PkgConfig::cmocka)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer -Wl,--wrap=lv_memory_alloc_large)
set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
