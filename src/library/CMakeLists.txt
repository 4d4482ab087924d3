# The libraries behind landview.h. Each holds what it needs of the layers, and exports only that header's functions.

include(CheckLinkerFlag)

# It changes only if a program that was linked to one release could not run with the next, which landview.h rules out.
set(soversion 1)

# The layers are compiled once, for the program and the libraries alike. Hidden symbols keep their calls direct.
foreach(layer base terrain dat picture heightmap model world physics)
    if(TARGET lv_${layer})
        set_target_properties(lv_${layer} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    endif()
endforeach()

set(link_flags -dead_strip_dylibs) # ODE comes with the physics layer, and rays have no use for it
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

lv_public_library(core landview-core SHARED dat_only.c)
target_link_libraries(lv_public_core PRIVATE lv_dat)

# One archive, so that a host need name only zlib and the system's own libraries beside it.
lv_public_library(core_static landview-core STATIC dat_only.c
                  $<TARGET_OBJECTS:lv_base> $<TARGET_OBJECTS:lv_terrain> $<TARGET_OBJECTS:lv_dat>)
get_target_property(system_libraries lv_base LINK_LIBRARIES)
list(FILTER system_libraries EXCLUDE REGEX "^lv_")
target_link_libraries(lv_public_core_static PRIVATE ZLIB::ZLIB ${system_libraries})

if(NOT LANDVIEW_PARTS STREQUAL core)
    lv_public_library(landview landview SHARED any_world.c importer_path.c settings.c)
    target_link_libraries(lv_public_landview PRIVATE lv_physics ${CMAKE_DL_LIBS})

    # It lies in a folder beside the library, here as when it is installed.
    add_executable(landview-importer importer_main.c)
    target_link_libraries(landview-importer PRIVATE lv_importer lv_warnings)
    target_link_options(landview-importer PRIVATE ${link_options})
    set_target_properties(landview-importer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/landview-${soversion})
    target_compile_definitions(lv_public_landview PRIVATE
        LV_IMPORTER_FROM_LIBRARY="landview-${soversion}/landview-importer${CMAKE_EXECUTABLE_SUFFIX}")
    add_dependencies(lv_public_landview landview-importer)
endif()
