# find_package(landview) defines these targets:
#
#   landview::landview     opens any world; absent if only the core was built
#   landview::core         reads only dat files and raw height bytes
#   landview::core_static  the core as a static library, if zlib's development files are found
#
# Each name can also be requested as a component.

include("${CMAKE_CURRENT_LIST_DIR}/landview-shared.cmake")

find_package(ZLIB QUIET)
find_package(Threads QUIET)
if(TARGET ZLIB::ZLIB AND TARGET Threads::Threads)
    include("${CMAKE_CURRENT_LIST_DIR}/landview-static.cmake")
endif()

foreach(landview_component IN LISTS landview_FIND_COMPONENTS)
    if(TARGET landview::${landview_component})
        set(landview_${landview_component}_FOUND TRUE)
    elseif(landview_FIND_REQUIRED_${landview_component})
        set(landview_FOUND FALSE)
        set(landview_NOT_FOUND_MESSAGE "this copy has no landview::${landview_component}")
    endif()
endforeach()
unset(landview_component)
