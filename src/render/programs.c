#include "render/programs.h"

#include <stdio.h>

#include "base/text.h"
#include "render/shader_text.h"

static void define(char macros[LV_MACROS_SIZE], bool is_wanted, const char *macro) {
    const char *const parts[] = {"#define ", macro, "\n"};
    for (size_t i = 0; is_wanted && i < LV_COUNT(parts); i++)
        lv_text_append(macros, LV_MACROS_SIZE, parts[i]);
}

void lv_programs_begin_frame(const lv_gl_setup *setup, const lv_draw_list *list) {
    char *macros = setup->programs->of_frame, cascades[32];
    snprintf(cascades, sizeof cascades, "CASCADES %d", list->shadows.count);
    *macros = '\0';
    define(macros, true, setup->has_clip_control ? "CLIP_CONTROL" : "WRITE_DEPTH");
    define(macros, setup->has_game_light, "GAME_LIGHT");
    define(macros, list->shadows.count, cascades);
    define(macros, list->shadows.count && setup->quality->shadows.is_soft, "SOFT_SHADOWS");
    define(macros, list->has_fine_ground, "FINE");
    define(macros, list->markup.is_sliced, "SLICED");
}

static bool attach(GLuint program, bool is_vertex, const char *name, const char *macros, lv_error *err) {
    char file[64];
    snprintf(file, sizeof file, "%s.%s", name, is_vertex ? "vert" : "frag");
    const char *const texts[] = {"#version 330 core\n",
                                 is_vertex ? "#define VERTEX\n" : "#define FRAGMENT\n",
                                 macros,
                                 lv_shader_text("common.glsl"),
                                 lv_shader_text("shadows.glsl"),
                                 lv_shader_text("overlays.glsl"),
                                 "#line 1\n",
                                 lv_shader_text(file)};
    const GLuint shader = glCreateShader(is_vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource(shader, LV_COUNT(texts), texts, NULL);
    glCompileShader(shader);
    GLint compiled;
    char log[1024] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || LV_FAIL(err, LV_ERROR_GRAPHICS, "this GL driver rejects the shader %s: %s", file, log);
}

static bool build(GLuint program, const char *name, const char *macros, lv_error *err) {
    static const char *const samplers[LV_UNITS] = {
        "u_patterns", "u_relief",  "u_far_colours", "u_grounds",          "u_masks",  "u_cells",
        "u_layers",   "u_texture", "u_detail",      "u_emissive_texture", "u_lights", "u_drape",
        "u_cuts",     "u_roads",   "u_shadows",     "u_land_shade"};
    if (!attach(program, true, name, macros, err) || !attach(program, false, name, macros, err))
        return false;
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        return LV_FAIL(err, LV_ERROR_GRAPHICS, "this GL driver cannot link the %s shaders: %s", name, log);
    }
    glUseProgram(program);
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Frame"), LV_FRAME_BINDING);
    for (int unit = 0; unit < LV_UNITS; unit++)
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    return true;
}

GLuint lv_programs_use(const lv_gl_setup *setup, const char *name, const char *const *variants, lv_error *err) {
    char macros[LV_MACROS_SIZE] = "";
    lv_text_append(macros, sizeof macros, setup->programs->of_frame);
    for (; *variants; variants++)
        define(macros, true, *variants);
    const uint64_t key = lv_text_hash(macros) + lv_text_hash(name);
    GLuint program = (GLuint)(uintptr_t)lv_map_get(&setup->programs->built, key);
    if (!program) {
        program = glCreateProgram();
        if (!build(program, name, macros, err) ||
            !(lv_map_put(&setup->programs->built, key, (void *)(uintptr_t)program) || lv_out_of_memory(err))) {
            glDeleteProgram(program);
            return 0;
        }
    }
    glUseProgram(program);
    return program;
}

static void delete_program(void *program) {
    glDeleteProgram((GLuint)(uintptr_t)program);
}

void lv_programs_free(lv_programs *programs) {
    lv_map_free(&programs->built, delete_program);
}
