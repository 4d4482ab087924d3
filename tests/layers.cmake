# Each folder of src/ includes only itself and the folders before it, and only three know SDL or GL.
# Usage: cmake -D SOURCE=src -P layers.cmake
cmake_minimum_required(VERSION 3.21)

set(layers base terrain dat picture heightmap model importer world physics library draw render audit export viewer cli)
set(graphical render viewer cli)
set(self_contained base terrain dat)

set(allowed)
foreach(layer IN LISTS layers)
    list(REMOVE_ITEM allowed library) # which is for other programs, and which ours does not use
    list(APPEND allowed ${layer})
    file(GLOB_RECURSE files ${SOURCE}/${layer}/*.[ch] ${SOURCE}/${layer}/*.[ch]pp)
    if(NOT files)
        message(SEND_ERROR "there is no source in ${SOURCE}/${layer}")
    endif()
    foreach(file IN LISTS files)
        file(STRINGS ${file} includes REGEX "^#include")
        foreach(include IN LISTS includes)
            string(REGEX MATCH "\"([a-z]+)/" own "${include}")
            set(folder "${CMAKE_MATCH_1}")
            if((own AND NOT folder IN_LIST allowed)
               OR (include MATCHES "<(SDL|glad|cglm)" AND NOT layer IN_LIST graphical)
               OR (include MATCHES "<(png|jpeg|jansson|tiff|openexr|assimp)" AND layer IN_LIST self_contained))
                message(SEND_ERROR "${file} may not ${include}")
            endif()
        endforeach()
    endforeach()
endforeach()
