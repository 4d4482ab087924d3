// Shader programs, compiled on first use. A software renderer pays in full for a branch that is not taken, so a
// shader's options are macros, and each combination of them is a separate program.
#pragma once

#include "core/hashmap.h"
#include "render/gl.h"
#include "visibility/draw_list.h"

enum { LV_MACROS_SIZE = 640 };

typedef struct lv_program lv_program;

// Zero-initialise it.
typedef struct lv_programs {
    lv_hashmap built;
    char frame_macros[LV_MACROS_SIZE]; // the macros that every shader gets
} lv_programs;

// Sets the macros that every shader gets in this frame.
void lv_programs_begin_frame(const lv_gl_setup *setup, const lv_draw_list *list, bool has_probes);

// Binds the program made of shaders/NAME.vert and NAME.frag. Each is preceded by the .glsl files, and by a #define for
// each of `variants` up to the first NULL. Returns NULL on failure.
//
//     const lv_program *program = lv_programs_use(setup, "portal", LV_VARIANTS("FAR_DEPTH"), err);
const lv_program *lv_programs_use(const lv_gl_setup *setup, const char *name, const char *const *variants,
                                  lv_error *err);

#define LV_VARIANTS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Binds a program again.
void lv_program_use(const lv_program *program);

// These set a uniform of the bound program. A name that the program does not have is ignored.
void lv_program_set_float(const lv_program *program, const char *name, double value);
void lv_program_set_vec2(const lv_program *program, const char *name, lv_vec2 value);
void lv_program_set_vec3(const lv_program *program, const char *name, lv_vec3 value);
void lv_program_set_vec4s(const lv_program *program, const char *name, const float *values, int count); // "u_list[0]"

void lv_programs_free(lv_programs *programs);

// Returns the text of a file in shaders/, such as "terrain.vert", or "" if there is none. cmake/embed_shaders.cmake
// compiles the files into the program.
const char *lv_shader_text(const char *name);
