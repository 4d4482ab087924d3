# One library for each folder, in the order that data flows. Each may use only those above it.

function(lv_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c ${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main(_windows)?\\.c$")
    add_library(lv_${name} STATIC ${sources})
    target_include_directories(lv_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(lv_${name} PUBLIC ${ARGN} PRIVATE lv_warnings)
endfunction()

lv_layer(base      Threads::Threads m)
if(NOT Iconv_FOUND)
    set_source_files_properties(base/encoding.c base/table.c PROPERTIES HEADER_FILE_ONLY ON)
elseif(NOT Iconv_IS_BUILT_IN)
    target_include_directories(lv_base SYSTEM PRIVATE ${Iconv_INCLUDE_DIRS})
    target_link_libraries(lv_base PUBLIC ${Iconv_LIBRARIES})
endif()
lv_layer(terrain   lv_base)
lv_layer(dat       lv_terrain ZLIB::ZLIB)
if(LANDVIEW_PARTS STREQUAL core)
    return()
endif()

lv_layer(picture   lv_base PNG::PNG PkgConfig::jpeg PkgConfig::tiff PkgConfig::webp ${openexr_LINK_LIBRARIES})
lv_layer(heightmap lv_terrain lv_picture)
lv_layer(model     lv_picture meshoptimizer::meshoptimizer)
lv_layer(importer  lv_model PkgConfig::assimp PkgConfig::jansson PkgConfig::draco ${glu})
lv_layer(world     lv_dat lv_heightmap lv_model PkgConfig::jansson)
lv_layer(physics   lv_world PkgConfig::ode)
target_include_directories(lv_picture SYSTEM PUBLIC ${openexr_INCLUDE_DIRS})
if(LANDVIEW_PARTS STREQUAL library)
    return()
endif()

lv_layer(draw      lv_world PkgConfig::fontconfig PkgConfig::freetype)
lv_layer(render    lv_draw glad PkgConfig::sdl2 PkgConfig::cglm)
lv_layer(audit     lv_render lv_physics)
lv_layer(export    lv_render lv_physics)
lv_layer(viewer    lv_audit imgui PkgConfig::freetype ${CMAKE_DL_LIBS})
lv_layer(cli       lv_viewer lv_export lv_importer)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
add_custom_command(
    OUTPUT shader_text.c
    COMMAND ${CMAKE_COMMAND} -D FOLDER=${PROJECT_SOURCE_DIR}/shaders -D OUTPUT=shader_text.c
            -P ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake
    DEPENDS ${shaders} ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake
    COMMENT "Embedding the shaders"
    VERBATIM)
target_sources(lv_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shader_text.c)
target_compile_definitions(lv_cli PRIVATE LV_VERSION="${PROJECT_VERSION}")

add_executable(landview cli/main.c cli/main_windows.c)
if(WIN32)
    enable_language(RC)
    target_sources(landview PRIVATE cli/landview.rc)
    set_source_files_properties(cli/landview.rc PROPERTIES
                                OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/cli/landview.manifest)
    target_link_options(landview PRIVATE -municode) # for wmain
endif()
target_link_libraries(landview PRIVATE lv_cli lv_warnings)
set_target_properties(landview PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
