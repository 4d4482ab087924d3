# Debian packages, one for each component. `./dev package` makes them.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The landview authors <landview@landview.invalid>" CACHE STRING "The packages' maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_finish.cmake)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

get_target_property(soversion lv_public_core SOVERSION)

# CPack uses the first line of a description as the synopsis only if the project's summary is empty.
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")

function(lv_debian_package component name section)
    string(JOIN "\n" description ${ARGN})
    set(CPACK_DEBIAN_${component}_PACKAGE_NAME ${name} PARENT_SCOPE)
    set(CPACK_DEBIAN_${component}_PACKAGE_SOURCE landview PARENT_SCOPE)
    set(CPACK_DEBIAN_${component}_PACKAGE_SECTION ${section} PARENT_SCOPE)
    set(CPACK_DEBIAN_${component}_DESCRIPTION "${description}" PARENT_SCOPE)
endfunction()

lv_debian_package(PROGRAM landview graphics
    "viewer for terrain and buildings"
    "Opens heightmaps, DEMs, scene files and the dat files of Asheron's Call, to"
    "fly or walk through. Headless commands query heights, cast rays, take"
    "screenshots, draw maps and export meshes. It contains no game data.")
# GL and the fonts are loaded at run time, so dpkg-shlibdeps cannot detect these dependencies.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libgl1, libegl1, libgl1-mesa-dri, fonts-dejavu-core")
string(REGEX REPLACE ".*\\.so\\." "libgdal" gdal_package "${LANDVIEW_GDAL_LIBRARY}") # loaded when a file needs it
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "${gdal_package}, fonts-droid-fallback")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS ${gdal_package})

lv_debian_package(LIBRARY liblandview${soversion} libs
    "heights, rays and meshes of terrain"
    "Gives other programs access to landview's terrain. This library opens"
    "heightmaps, scene files and the dat files of Asheron's Call.")

lv_debian_package(CORE liblandview-core${soversion} libs
    "heights, rays and meshes of terrain in dat files"
    "Gives other programs access to landview's terrain. This library opens only"
    "the dat files of Asheron's Call, and needs only zlib.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_CONTROL_EXTRA ${packaging}/triggers)
set(CPACK_DEBIAN_CORE_PACKAGE_CONTROL_EXTRA ${packaging}/triggers)

lv_debian_package(DEVELOPMENT liblandview-dev libdevel
    "heights, rays and meshes of terrain - development files"
    "Gives other programs access to landview's terrain. This package has the"
    "header, the files for CMake and pkg-config, and examples.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
    "liblandview${soversion} (= ${PROJECT_VERSION}), liblandview-core${soversion} (= ${PROJECT_VERSION}), zlib1g-dev")

include(CPack)
