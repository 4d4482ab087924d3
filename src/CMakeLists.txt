# One library for each folder. A folder may include only the folders that it links here, and what those link in turn.
# The `layers` test enforces that, from the list that lv_layer writes.

set(layer_list ${PROJECT_BINARY_DIR}/layers.txt)
file(WRITE ${layer_list} "")

# lv_layer(FOLDER [USES FOLDER...] [LINKS LIBRARY...]) makes the target lv_FOLDER, with "_" for each "/".
function(lv_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS")
    string(REPLACE "/" "_" target lv_${folder})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main(_windows)?\\.c$")
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    foreach(used IN LISTS arg_USES)
        string(REPLACE "/" "_" used lv_${used})
        target_link_libraries(${target} PUBLIC ${used})
    endforeach()
    target_link_libraries(${target} PUBLIC ${arg_LINKS} PRIVATE lv_warnings)
    list(JOIN arg_USES " " uses)
    file(APPEND ${layer_list} "${folder} ${uses}\n")
endfunction()

# liblandview-core is made of these, so they may link nothing but zlib and the system's own libraries.
lv_layer(core         LINKS m)
lv_layer(math         USES core)
lv_layer(os           USES core LINKS Threads::Threads)
lv_layer(image        USES math os)
lv_layer(terrain      USES math os)
lv_layer(formats/dat  USES image terrain LINKS ZLIB::ZLIB)
if(Iconv_FOUND)
    lv_layer(formats/text USES math os)
    if(NOT Iconv_IS_BUILT_IN)
        target_include_directories(lv_formats_text SYSTEM PRIVATE ${Iconv_INCLUDE_DIRS})
        target_link_libraries(lv_formats_text PUBLIC ${Iconv_LIBRARIES})
    endif()
endif()
if(LANDVIEW_PARTS STREQUAL core)
    return()
endif()

# liblandview adds these.
lv_layer(model             USES image LINKS meshoptimizer::meshoptimizer)
lv_layer(formats/json      USES formats/text LINKS PkgConfig::jansson)
lv_layer(formats/image     USES image
                           LINKS PNG::PNG PkgConfig::jpeg PkgConfig::tiff PkgConfig::webp ${openexr_LINK_LIBRARIES})
lv_layer(formats/geo       USES image formats/text LINKS ZLIB::ZLIB ${CMAKE_DL_LIBS})
lv_layer(formats/mosaic    USES formats/geo)
lv_layer(formats/heightmap USES terrain formats/image formats/mosaic)
lv_layer(formats/imagery   USES formats/image formats/mosaic)
lv_layer(formats/server    USES formats/json formats/dat)
lv_layer(formats/features  USES formats/geo LINKS PkgConfig::jansson ZLIB::ZLIB)
lv_layer(formats/model     USES model)
lv_layer(formats/importer  USES formats/model formats/text
                           LINKS PkgConfig::assimp PkgConfig::jansson PkgConfig::draco ${glu})
lv_layer(assets            USES formats/model formats/image)
lv_layer(world             USES terrain assets formats/imagery)
lv_layer(layers/dat        USES world formats/dat)
lv_layer(layers/spawns     USES layers/dat formats/server)
lv_layer(layers/heightmap  USES world formats/heightmap)
lv_layer(layers/procgen    USES world formats/heightmap)
lv_layer(layers/features   USES world formats/features formats/heightmap LINKS PkgConfig::geos)
lv_layer(scene             USES layers/spawns layers/heightmap layers/procgen layers/features formats/json)
lv_layer(physics           USES world LINKS PkgConfig::ode)
target_include_directories(lv_formats_image SYSTEM PUBLIC ${openexr_INCLUDE_DIRS} PRIVATE ${STB_INCLUDE_DIR})
foreach(target lv_formats_geo lv_formats_features)
    target_include_directories(${target} SYSTEM PRIVATE ${gdal_INCLUDE_DIRS})
    target_compile_definitions(${target} PRIVATE _LARGEFILE64_SOURCE) # for the struct stat64 of GDAL's headers
endforeach()
target_include_directories(lv_formats_features SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
target_compile_definitions(lv_formats_geo PRIVATE LV_GDAL_LIBRARY="${LANDVIEW_GDAL_LIBRARY}")
file(APPEND ${layer_list} "api scene physics formats/importer\n") # which api/CMakeLists.txt builds
if(LANDVIEW_PARTS STREQUAL library)
    return()
endif()

# The program adds these.
lv_layer(visibility      USES world LINKS PkgConfig::cairo)
lv_layer(render          USES visibility LINKS glad PkgConfig::sdl2 PkgConfig::cglm)
lv_layer(editor          USES scene physics visibility)
lv_layer(tools/map       USES visibility layers/spawns LINKS ${fontconfig} PkgConfig::freetype)
lv_layer(tools/bench     USES render)
lv_layer(tools/viewpoint USES visibility physics)
lv_layer(tools/audit     USES render tools/viewpoint tools/map layers/spawns)
lv_layer(tools/export    USES scene physics visibility)
lv_layer(tools/compare   USES scene physics tools/map)
lv_layer(tools/records   USES layers/spawns)
lv_layer(viewer          USES editor tools/audit tools/compare tools/export tools/records
                         LINKS imgui ${CMAKE_DL_LIBS})
lv_layer(cli             USES viewer tools/bench formats/importer)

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
target_link_libraries(landview PRIVATE lv_cli lv_warnings)
set_target_properties(landview PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
    include(${PROJECT_SOURCE_DIR}/cmake/windows.cmake)
endif()
