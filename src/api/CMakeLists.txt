# The libraries that implement landview.h. Each contains the layers that it needs, and exports only the public
# functions.

include(CheckLinkerFlag)

# Change this only if a program linked to one release could not run with the next, which landview.h promises to avoid.
set(soversion 1)

# The layers are compiled once, for the program and the libraries alike. Hidden symbols keep their calls direct.
get_directory_property(layers DIRECTORY ${PROJECT_SOURCE_DIR}/src BUILDSYSTEM_TARGETS)
list(FILTER layers INCLUDE REGEX "^lv_")
set_target_properties(${layers} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

set(link_flags -dead_strip_dylibs) # the physics layer links ODE, which ray casts do not need
if(NOT APPLE)
    set(link_flags --as-needed --exclude-libs,ALL)
endif()
if(NOT APPLE AND NOT LANDVIEW_SANITIZE AND NOT LANDVIEW_THREAD_SANITIZE) # clang leaves their runtimes to the program
    list(APPEND link_flags --no-undefined)
endif()
set(link_options)
foreach(flag IN LISTS link_flags)
    string(MAKE_C_IDENTIFIER LANDVIEW_LINKER_TAKES${flag} is_taken)
    check_linker_flag(C LINKER:${flag} ${is_taken})
    if(${is_taken})
        list(APPEND link_options LINKER:${flag})
    endif()
endforeach()

# lv_public_library(NAME FILE SHARED|STATIC SOURCE...) makes landview::NAME.
function(lv_public_library name file type)
    set(target lv_public_${name})
    add_library(${target} ${type} ground.c mesh.c public.c world.c ${ARGN})
    add_library(landview::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name} OUTPUT_NAME ${file} POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    target_compile_definitions(${target} PRIVATE LV_VERSION="${PROJECT_VERSION}")
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:lv_warnings>)
    if(type STREQUAL SHARED)
        set_target_properties(${target} PROPERTIES SOVERSION ${soversion} DEFINE_SYMBOL LANDVIEW_EXPORTING)
        target_link_options(${target} PRIVATE ${link_options})
    endif()
endfunction()

lv_public_library(core landview-core SHARED backend_core.c)
target_link_libraries(lv_public_core PRIVATE lv_formats_dat)

# A single archive, so that a host needs to link only zlib and the system libraries with it.
lv_public_library(core_static landview-core STATIC backend_core.c)
foreach(layer core math os image terrain formats_dat)
    target_sources(lv_public_core_static PRIVATE $<TARGET_OBJECTS:lv_${layer}>)
endforeach()
target_link_libraries(lv_public_core_static PRIVATE ZLIB::ZLIB Threads::Threads m)

if(NOT LANDVIEW_PARTS STREQUAL core)
    lv_public_library(landview landview SHARED backend_full.c importer_path.c)
    target_link_libraries(lv_public_landview PRIVATE lv_scene lv_physics ${CMAKE_DL_LIBS})

    # The importer is in a folder next to the library, both in the build tree and when installed.
    add_executable(landview-importer importer_main.c)
    target_link_libraries(landview-importer PRIVATE lv_formats_importer lv_warnings)
    target_link_options(landview-importer PRIVATE ${link_options})
    set_target_properties(landview-importer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/landview-${soversion})
    target_compile_definitions(lv_public_landview PRIVATE
        LV_IMPORTER_FROM_LIBRARY="landview-${soversion}/landview-importer${CMAKE_EXECUTABLE_SUFFIX}")
    add_dependencies(lv_public_landview landview-importer)
endif()
