// The files of shaders/, compiled into the program by cmake/embed_shaders.cmake.
#pragma once

// `name` is such as "land.vert". An unknown one gives "".
const char *lv_shader_text(const char *name);
