// GL programs, each built when it is first used. A software renderer pays in full for a branch not taken, so a shader's
// options are macros, and each set of them is a program of its own.
#pragma once

#include "base/map.h"
#include "draw/draw_list.h"
#include "render/gl.h"

enum { LV_MACROS_SIZE = 256 };

// Zero is none.
typedef struct lv_programs {
    lv_map built;
    char of_frame[LV_MACROS_SIZE]; // the macros that every shader gets
} lv_programs;

// Chooses those macros.
void lv_programs_begin_frame(const lv_gl_setup *setup, const lv_draw_list *list);

// Puts in use shaders/NAME.vert and NAME.frag, each after shaders/common.glsl, with these macros too. Zero on failure.
GLuint lv_programs_use(const lv_gl_setup *setup, const char *name, const char *const *variants, lv_error *err);

#define LV_VARIANTS(...) ((const char *const[]){__VA_ARGS__, NULL})

void lv_programs_free(lv_programs *programs);
