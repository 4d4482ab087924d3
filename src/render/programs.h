// GL programs, each built when it is first used. A software renderer pays in full for a branch not taken, so a shader's
// options are macros, and each set of them is a program of its own.
#pragma once

#include "core/hashmap.h"
#include "render/gl.h"
#include "visibility/draw_list.h"

enum { LV_MACROS_SIZE = 256 };

typedef struct lv_program lv_program;

// Zero is none.
typedef struct lv_programs {
    lv_hashmap built;
    char of_frame[LV_MACROS_SIZE]; // the macros that every shader gets
} lv_programs;

// Chooses those macros.
void lv_programs_begin_frame(const lv_gl_setup *setup, const lv_draw_list *list);

// Puts in use shaders/NAME.vert and NAME.frag, each after shaders/common.glsl, with these macros too. NULL on failure.
const lv_program *lv_programs_use(const lv_gl_setup *setup, const char *name, const char *const *variants,
                                  lv_error *err);

#define LV_VARIANTS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Puts it in use again.
void lv_program_use(const lv_program *program);

// These set a uniform of the program in use, whose place was looked up when it was built. One that it lacks is ignored.
void lv_program_set_float(const lv_program *program, const char *name, double value);
void lv_program_set_vec2(const lv_program *program, const char *name, lv_vec2 value);
void lv_program_set_vec3(const lv_program *program, const char *name, lv_vec3 value);

void lv_programs_free(lv_programs *programs);

// The files of shaders/, compiled into the program by cmake/embed_shaders.cmake.

// `name` is such as "land.vert". An unknown one gives "".
const char *lv_shader_text(const char *name);
