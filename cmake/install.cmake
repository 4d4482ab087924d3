# Install rules, which the packages also use. No installed file contains the prefix, so an installation is relocatable.
# The components are program, library, core and development. The target `installed` builds them all.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(made ${PROJECT_BINARY_DIR}/packaging)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/landview)
add_custom_target(installed)

if(NOT DEFINED CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS) # unlike files, directories would follow the umask
    set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
        OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endif()

function(lv_install_library name export component)
    add_dependencies(installed lv_public_${name})
    install(TARGETS lv_public_${name} EXPORT ${export}
            RUNTIME COMPONENT ${component}
            LIBRARY COMPONENT ${component} NAMELINK_COMPONENT development
            ARCHIVE COMPONENT development
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

function(lv_install_pc name description private_libraries)
    file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(${packaging}/landview.pc.in ${made}/${name}.pc @ONLY)
    install(FILES ${made}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)
endfunction()

lv_install_library(core landview-shared core)
lv_install_library(core_static landview-static development)
lv_install_pc(landview-core "Heights, rays and meshes of the terrain in dat files" "-lz -lm -pthread")
if(TARGET lv_public_landview)
    lv_install_library(landview landview-shared library)
    get_target_property(soversion lv_public_landview SOVERSION)
    install(TARGETS landview-importer COMPONENT library
            DESTINATION $<IF:$<BOOL:${WIN32}>,${CMAKE_INSTALL_BINDIR},${CMAKE_INSTALL_LIBDIR}>/landview-${soversion})
    lv_install_pc(landview "Heights, rays and meshes of heightmaps, scenes and dat worlds" "")
endif()

install(EXPORT landview-shared NAMESPACE landview:: DESTINATION ${cmake_folder} COMPONENT development)
install(EXPORT landview-static NAMESPACE landview:: DESTINATION ${cmake_folder} COMPONENT development)
write_basic_package_version_file(${made}/landview-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${packaging}/landview-config.cmake ${made}/landview-config-version.cmake
        DESTINATION ${cmake_folder} COMPONENT development)
install(FILES src/landview.h TYPE INCLUDE COMPONENT development)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/landview COMPONENT development)

if(NOT TARGET landview)
    return()
endif()

add_dependencies(installed landview)
install(TARGETS landview COMPONENT program)
if(WIN32)
    install(TARGETS landview_console COMPONENT program)
endif()
install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
install(DIRECTORY assets/example/ DESTINATION ${CMAKE_INSTALL_DATADIR}/landview/scene COMPONENT program)

if(UNIX AND NOT APPLE)
    install(FILES ${packaging}/landview.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT program)
    install(FILES ${packaging}/landview.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
            COMPONENT program)
endif()

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    include(${CMAKE_CURRENT_LIST_DIR}/manual.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    include(${CMAKE_CURRENT_LIST_DIR}/debian.cmake)
endif()
