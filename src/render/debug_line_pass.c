#include "render/debug_line_pass.h"

#include <stdlib.h>

#include "render/programs.h"
#include "render/target.h"

#define OCCLUDED_OPACITY 0.3

typedef struct line {
    float from_width[4], to_opacity[4]; // the latter where it is occluded
    lv_rgba colour;
} line;

static bool upload(lv_debug_line_pass *pass, const lv_debug_lines *lines, lv_vec3 eye) {
    static const lv_gl_attribute attributes[] = {{4, GL_FLOAT, false, offsetof(line, from_width)},
                                                 {4, GL_FLOAT, false, offsetof(line, to_opacity)},
                                                 {4, GL_UNSIGNED_BYTE, true, offsetof(line, colour)}};
    line *packed = malloc(lines->count * sizeof *packed);
    if (!packed)
        return false;
    for (size_t i = 0; i < lines->count; i++) {
        lv_gl_vec4(packed[i].from_width, lv_vec3_sub(lines->items[i].from, eye), lines->items[i].width);
        lv_gl_vec4(packed[i].to_opacity, lv_vec3_sub(lines->items[i].to, eye),
                   lines->items[i].is_on_top ? 1 : OCCLUDED_OPACITY);
        packed[i].colour = lines->items[i].colour;
    }
    if (!pass->vao) {
        glGenVertexArrays(1, &pass->vao);
        glGenBuffers(1, &pass->buffer);
    }
    glBindVertexArray(pass->vao);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(lines->count * sizeof *packed), packed, GL_STREAM_DRAW);
    lv_gl_instance_attributes(0, attributes, LV_COUNT(attributes), sizeof(line), 0);
    free(packed);
    return true;
}

bool lv_debug_line_pass_draw(lv_debug_line_pass *pass, const lv_draw_list *list, lv_error *err) {
    const lv_debug_lines *lines = &list->debug_draw.lines;
    if (!lines->count)
        return true;
    const lv_program *program = lv_programs_use(&pass->setup, "debug_line", LV_VARIANTS(NULL), err);
    if (!program || !(upload(pass, lines, list->view.eye) || lv_out_of_memory(err)))
        return false;
    lv_program_set_vec2(program, "u_size", (lv_vec2){list->view.width, list->view.height});
    lv_target_write_mask(true, false);
    glEnablei(GL_BLEND, LV_OUTPUT_COLOUR);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    if (list->view.is_top) // its depth range covers only the listed geometry
        glEnable(GL_DEPTH_CLAMP);
    for (int is_visible = 0; is_visible < 2; is_visible++) {
        glDepthFunc(is_visible ? GL_GREATER : GL_LEQUAL);
        lv_program_set_float(program, "u_is_visible", is_visible);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)lines->count);
        lv_gl_count_draw(&pass->setup, 1, 2 * lines->count);
    }
    glDisable(GL_DEPTH_CLAMP);
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
    glDisablei(GL_BLEND, LV_OUTPUT_COLOUR);
    lv_target_write_mask(true, true);
    return true;
}

void lv_debug_line_pass_close(lv_debug_line_pass *pass) {
    glDeleteVertexArrays(1, &pass->vao);
    glDeleteBuffers(1, &pass->buffer);
}
