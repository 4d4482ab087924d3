# Finds the system's libraries. `./dev` lists their Debian packages, and docs/systems.md those of other systems.

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
if(LANDVIEW_PARTS STREQUAL core) # the core reads no text, but some of its tests do
    find_package(Iconv QUIET)
else()
    find_package(Iconv REQUIRED)
endif()
if(LANDVIEW_PARTS STREQUAL core)
    return()
endif()

find_package(PNG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(jpeg REQUIRED IMPORTED_TARGET libjpeg) # libjpeg-turbo
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4>=4.5)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp>=5.2)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
if(WIN32) # only GLU's tessellator is used, which needs no GL context
    set(glu glu32)
elseif(APPLE)
    set(glu "-framework OpenGL")
else()
    pkg_check_modules(GLU REQUIRED IMPORTED_TARGET glu)
    set(glu PkgConfig::GLU)
endif()
pkg_check_modules(openexr REQUIRED OpenEXR>=3.1)
list(FILTER openexr_LINK_LIBRARIES INCLUDE REGEX OpenEXRCore) # link only the C library

find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED) # compiled from its header, with our own options
find_path(PROTOZERO_INCLUDE_DIR protozero/version.hpp REQUIRED) # it has only headers

# GDAL is loaded at run time, so the build needs only its headers and the name of its library.
pkg_check_modules(gdal REQUIRED gdal>=3.6)
list(GET gdal_LINK_LIBRARIES 0 gdal_file)
file(REAL_PATH ${gdal_file} gdal_file)
if(WIN32)
    file(GLOB gdal_file ${gdal_PREFIX}/bin/*gdal*.dll)
endif()
get_filename_component(gdal_name "${gdal_file}" NAME)
string(REGEX REPLACE "(\\.so\\.[0-9]+)\\..*" "\\1" gdal_name "${gdal_name}") # the soname
if(APPLE) # which does not search a package manager's folder
    set(gdal_name ${gdal_PREFIX}/lib/libgdal.dylib)
endif()
set(LANDVIEW_GDAL_LIBRARY "${gdal_name}" CACHE STRING "The GDAL library to load at run time: a file name or a path")

pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson>=2.8)
pkg_check_modules(geos REQUIRED IMPORTED_TARGET geos>=3.10)
pkg_check_modules(ode REQUIRED IMPORTED_TARGET ode>=0.16) # in double precision
find_library(ODE_DOUBLE_LIBRARY ode_double HINTS ${ode_LIBRARY_DIRS}) # ODE's CMake build installs ode_double, but its .pc says ode
if(ODE_DOUBLE_LIBRARY)
    set_property(TARGET PkgConfig::ode PROPERTY INTERFACE_LINK_LIBRARIES ${ODE_DOUBLE_LIBRARY})
endif()
if(LANDVIEW_PARTS STREQUAL library)
    return()
endif()

pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
if(NOT WIN32)
    pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
    set(fontconfig PkgConfig::fontconfig)
endif()
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)

# On Windows, SDL's flags would link its own main() and make every program a GUI program, so they are removed.
if(WIN32)
    foreach(property COMPILE_OPTIONS LINK_OPTIONS LINK_LIBRARIES)
        get_property(flags TARGET PkgConfig::sdl2 PROPERTY INTERFACE_${property})
        list(FILTER flags EXCLUDE REGEX "SDL_main|SDL2main|mingw32(\\.a)?$|^-mwindows")
        set_property(TARGET PkgConfig::sdl2 PROPERTY INTERFACE_${property} ${flags})
    endforeach()
endif()

# Dear ImGui's API changes between releases and few systems package it, so it can also be built from source.
set(LANDVIEW_IMGUI "" CACHE PATH "A folder with the source of Dear ImGui 1.86 or 1.90, to use in place of the system's")
if(LANDVIEW_IMGUI)
    set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
                      backends/imgui_impl_opengl3.cpp misc/freetype/imgui_freetype.cpp)
    list(TRANSFORM imgui_sources PREPEND ${LANDVIEW_IMGUI}/)
    add_library(imgui STATIC ${imgui_sources})
    target_include_directories(imgui SYSTEM PUBLIC ${LANDVIEW_IMGUI} ${LANDVIEW_IMGUI}/misc/freetype)
    target_compile_definitions(imgui PUBLIC IMGUI_DISABLE_WIN32_DEFAULT_IME_FUNCTIONS) # SDL handles the IME
    target_link_libraries(imgui PRIVATE PkgConfig::freetype ${CMAKE_DL_LIBS})
else()
    pkg_check_modules(imgui IMPORTED_TARGET imgui)
    if(NOT imgui_FOUND OR NOT imgui_VERSION MATCHES "^1\\.(86|90)")
        message(FATAL_ERROR "Dear ImGui 1.86 or 1.90 is needed; name a folder with its source in LANDVIEW_IMGUI")
    endif()
    add_library(imgui INTERFACE)
    target_link_libraries(imgui INTERFACE PkgConfig::imgui)
endif()

# The GL loader is generated from the specification that glad ships with, so the build needs no network. Its debug
# hooks are off, except while `landview bench` times a frame.
find_program(GLAD_PROGRAM glad REQUIRED)
string(JOIN , gl_extensions GL_ARB_clip_control GL_EXT_texture_filter_anisotropic
       GL_ARB_base_instance GL_ARB_draw_indirect GL_ARB_multi_draw_indirect) # all optional at run time
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
    COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3
            --extensions ${gl_extensions} --out-path ${glad_folder} c --debug
    COMMENT "Generating the GL loader"
    VERBATIM)
add_library(glad STATIC ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h)
target_include_directories(glad SYSTEM PUBLIC ${glad_folder}/include)
