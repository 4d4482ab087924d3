# A standalone project that uses an installed landview.
cmake_minimum_required(VERSION 3.21)
project(landview_example LANGUAGES C)

find_package(landview REQUIRED)

foreach(library landview core core_static)
    if(TARGET landview::${library})
        add_executable(ground_${library} ground.c)
        target_link_libraries(ground_${library} PRIVATE landview::${library})
    endif()
endforeach()
