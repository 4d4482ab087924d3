#include "render/programs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "visibility/terrain_materials.h"

struct lv_program {
    GLuint name;
    lv_hashmap uniforms; // each one's location plus one, by the hash of its name
};

static void define(char macros[LV_MACROS_SIZE], bool is_wanted, const char *macro) {
    const char *const parts[] = {"#define ", macro, "\n"};
    for (size_t i = 0; is_wanted && i < LV_COUNT(parts); i++)
        lv_text_append(macros, LV_MACROS_SIZE, parts[i]);
}

void lv_programs_begin_frame(const lv_gl_setup *setup, const lv_draw_list *list, bool has_probes) {
    char *macros = setup->programs->frame_macros, cascades[32];
    snprintf(cascades, sizeof cascades, "CASCADES %d", list->shadows.count);
    *macros = '\0';
    define(macros, !setup->has_clip_control, "WRITE_DEPTH");
    define(macros, setup->has_game_light, "GAME_LIGHT");
    define(macros, list->shadows.count, cascades);
    define(macros, list->shadows.count && setup->quality->shadows.is_soft, "SOFT_SHADOWS");
    define(macros, list->has_fine_ground, "FINE");
    define(macros, list->debug_draw.is_sliced, "SLICED");
    define(macros, has_probes, "PROBED");
}

static bool attach(GLuint program, bool is_vertex, const char *name, const char *macros, const char *palette,
                   lv_error *err) {
    char file[64];
    snprintf(file, sizeof file, "%s.%s", name, is_vertex ? "vert" : "frag");
    GLint major;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    const bool wants_samples = major >= 4 && strstr(macros, "WRITE_DEPTH"); // see common.glsl
    const char *const texts[] = {wants_samples ? "#version 400 core\n" : "#version 330 core\n",
                                 is_vertex ? "#define VERTEX\n" : "#define FRAGMENT\n",
                                 macros,
                                 palette,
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
        [LV_UNIT_PATTERNS] = "u_patterns",
        [LV_UNIT_NORMAL_MAP] = "u_normal_map",
        [LV_UNIT_FAR_COLOURS] = "u_far_colours",
        [LV_UNIT_TERRAIN_TYPES] = "u_terrain_types",
        [LV_UNIT_MASKS] = "u_masks",
        [LV_UNIT_CELLS] = "u_cells",
        [LV_UNIT_LAYERS] = "u_layers",
        [LV_UNIT_TEXTURE] = "u_texture",
        [LV_UNIT_DETAIL] = "u_detail",
        [LV_UNIT_EMISSIVE] = "u_emissive_texture",
        [LV_UNIT_LIGHTS] = "u_lights",
        [LV_UNIT_DRAPE] = "u_drape",
        [LV_UNIT_DRAPE_PAGES] = "u_drape_pages",
        [LV_UNIT_DRAPE_TABLE] = "u_drape_table",
        [LV_UNIT_MARKINGS] = "u_markings",
        [LV_UNIT_MARKING_PAGES] = "u_marking_pages",
        [LV_UNIT_MARKING_TABLE] = "u_marking_table",
        [LV_UNIT_SURFACE] = "u_surface",
        [LV_UNIT_CUTOUTS] = "u_cutouts",
        [LV_UNIT_ROADS] = "u_roads",
        [LV_UNIT_SHADOWS] = "u_shadows",
        [LV_UNIT_TERRAIN_SHADOW] = "u_terrain_shadow",
    };
    char palette[LV_PALETTE_GLSL_SIZE];
    lv_terrain_palette_glsl(&lv_natural_palette, palette);
    if (!attach(program, true, name, macros, palette, err) || !attach(program, false, name, macros, palette, err))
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

// glGetUniformLocation stalls a threaded driver, so all locations are looked up once.
static bool find_uniforms(lv_program *program, lv_error *err) {
    GLint count;
    glGetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        char name[64];
        glGetActiveUniformName(program->name, (GLuint)i, sizeof name, NULL, name);
        const GLint location = glGetUniformLocation(program->name, name);
        if (location >= 0 && !lv_hashmap_put(&program->uniforms, lv_text_hash(name), (void *)((uintptr_t)location + 1)))
            return lv_out_of_memory(err);
    }
    return true;
}

static void free_program(void *item) {
    lv_program *program = item;
    glDeleteProgram(program->name);
    lv_hashmap_free(&program->uniforms, NULL);
    free(program);
}

static lv_program *add_program(lv_hashmap *built, uint64_t key, const char *name, const char *macros, lv_error *err) {
    lv_program *program = calloc(1, sizeof *program);
    if (!program) {
        lv_out_of_memory(err);
        return NULL;
    }
    program->name = glCreateProgram();
    if (build(program->name, name, macros, err) && find_uniforms(program, err) &&
        (lv_hashmap_put(built, key, program) || lv_out_of_memory(err)))
        return program;
    free_program(program);
    return NULL;
}

const lv_program *lv_programs_use(const lv_gl_setup *setup, const char *name, const char *const *variants,
                                  lv_error *err) {
    char macros[LV_MACROS_SIZE] = "";
    lv_text_append(macros, sizeof macros, setup->programs->frame_macros);
    for (; *variants; variants++)
        define(macros, true, *variants);
    const uint64_t key = lv_text_hash(macros) + lv_text_hash(name);
    const lv_program *program = lv_hashmap_get(&setup->programs->built, key);
    if (!program)
        program = add_program(&setup->programs->built, key, name, macros, err);
    if (program)
        lv_program_use(program);
    return program;
}

void lv_program_use(const lv_program *program) {
    glUseProgram(program->name);
}

// Returns -1, which GL ignores, for an unknown name.
static GLint location_of(const lv_program *program, const char *name) {
    return (GLint)(uintptr_t)lv_hashmap_get(&program->uniforms, lv_text_hash(name)) - 1;
}

void lv_program_set_float(const lv_program *program, const char *name, double value) {
    glUniform1f(location_of(program, name), (float)value);
}

void lv_program_set_vec2(const lv_program *program, const char *name, lv_vec2 value) {
    glUniform2f(location_of(program, name), (float)value.x, (float)value.y);
}

void lv_program_set_vec3(const lv_program *program, const char *name, lv_vec3 value) {
    glUniform3f(location_of(program, name), (float)value.x, (float)value.y, (float)value.z);
}

void lv_program_set_vec4s(const lv_program *program, const char *name, const float *values, int count) {
    glUniform4fv(location_of(program, name), count, values);
}

void lv_programs_free(lv_programs *programs) {
    lv_hashmap_free(&programs->built, free_program);
}
