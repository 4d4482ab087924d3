# Libraries come from the system. `./dev` knows their package names.

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
if(LANDVIEW_PARTS STREQUAL core)
    return()
endif()

find_package(PNG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(jpeg REQUIRED IMPORTED_TARGET libjpeg) # libjpeg-turbo
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4>=4.5)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp>=5.2)
pkg_check_modules(openexr REQUIRED OpenEXR>=3.1)
list(FILTER openexr_LINK_LIBRARIES INCLUDE REGEX OpenEXRCore) # its C library alone
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson>=2.8)
pkg_check_modules(ode REQUIRED IMPORTED_TARGET ode>=0.16) # in double precision
if(LANDVIEW_PARTS STREQUAL library)
    return()
endif()

pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)

# The GL loader is generated from the specification that glad ships with, so the build needs no network.
find_program(GLAD_PROGRAM glad REQUIRED)
string(JOIN , gl_extensions GL_ARB_clip_control GL_EXT_texture_filter_anisotropic
       GL_ARB_base_instance GL_ARB_draw_indirect GL_ARB_multi_draw_indirect) # each used only where it is there
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
    COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3
            --extensions ${gl_extensions} --out-path ${glad_folder} c
    COMMENT "Generating the GL loader"
    VERBATIM)
add_library(glad STATIC ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h)
target_include_directories(glad SYSTEM PUBLIC ${glad_folder}/include)
