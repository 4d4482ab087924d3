# Embeds the shaders in a C file, which defines lv_shader_text for src/render/programs.h. A line
# `#include "FILE"` is replaced by that file, which may not have such lines itself.
# Usage: cmake -D FOLDER=shaders -D OUTPUT=shader_text.c -P embed_shaders.cmake

file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
set(code "#include \"render/programs.h\"\n\n#include <string.h>\n\nconst char *lv_shader_text(const char *name) {\n")
foreach(name IN LISTS names)
    file(READ ${FOLDER}/${name} text)
    string(REGEX MATCHALL "#include \"[^\"]+\"" includes "${text}")
    foreach(line IN LISTS includes)
        string(REGEX REPLACE ".*\"(.+)\"" "\\1" part "${line}")
        file(READ ${FOLDER}/${part} part_text)
        string(REPLACE "${line}" "${part_text}" text "${text}")
    endforeach()
    # Use a byte array, because C compilers need only support string literals of up to 4095 characters.
    string(HEX "${text}" hex)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND code "    if (strcmp(name, \"${name}\") == 0) {\n"
                       "        static const unsigned char text[] = {${bytes}0};\n"
                       "        return (const char *)text;\n    }\n")
endforeach()
file(WRITE ${OUTPUT} "${code}    return \"\";\n}\n")
