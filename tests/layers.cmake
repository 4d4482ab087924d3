# Checks that each folder of src/ includes only itself and the folders that src/CMakeLists.txt says it uses, directly or
# through others, and that only the folders which draw include SDL or GL.
# Usage: cmake -D SOURCE=src -D LAYERS=build/release/layers.txt -P layers.cmake
cmake_minimum_required(VERSION 3.21)

set(graphical render viewer cli)
set(in_core_library core math os image terrain formats/dat)

# Each line is a folder and then the folders that it uses, which must all stand on earlier lines.
file(STRINGS ${LAYERS} lines)
foreach(line IN LISTS lines)
    separate_arguments(uses UNIX_COMMAND "${line}")
    list(POP_FRONT uses layer)
    set(allowed_${layer} ${layer})
    foreach(used IN LISTS uses)
        if(NOT allowed_${used})
            message(SEND_ERROR "${layer} uses ${used}, which is not declared before it")
        endif()
        list(APPEND allowed_${layer} ${allowed_${used}})
    endforeach()
    list(REMOVE_DUPLICATES allowed_${layer})
    list(JOIN allowed_${layer} "|" allowed)

    file(GLOB_RECURSE files ${SOURCE}/${layer}/*.[ch] ${SOURCE}/${layer}/*.[ch]pp)
    if(NOT files)
        message(SEND_ERROR "there is no source in ${SOURCE}/${layer}")
    endif()
    foreach(file IN LISTS files)
        file(STRINGS ${file} includes REGEX "^#include")
        foreach(include IN LISTS includes)
            if((include MATCHES "\"[a-z]+/" AND NOT include MATCHES "\"(${allowed})/")
               OR (include MATCHES "<(SDL|glad|cglm)" AND NOT layer IN_LIST graphical)
               OR (include MATCHES "<(png|jpeg|jansson|tiff|openexr|assimp|iconv)" AND layer IN_LIST in_core_library))
                message(SEND_ERROR "${file} may not ${include}")
            endif()
        endforeach()
    endforeach()
endforeach()
