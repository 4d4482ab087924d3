#include "render/sides_pass.h"

#include <stdlib.h>

#include "render/programs.h"
#include "render/target.h"

// One instance of a quad. Each end is relative to the eye, and its w is 1 if the wall is under a sea of no depth.
typedef struct wall {
    float from[4], to[4];
} wall;

void lv_sides_pass_close(lv_sides_pass *pass) {
    glDeleteVertexArrays(1, &pass->vao);
    glDeleteBuffers(1, &pass->buffer);
}

static bool upload(lv_sides_pass *pass, const lv_draw_list *list) {
    static const lv_gl_attribute attributes[] = {{4, GL_FLOAT, false, offsetof(wall, from)},
                                                 {4, GL_FLOAT, false, offsetof(wall, to)}};
    wall *walls = malloc(list->sides.count * sizeof *walls);
    if (!walls)
        return false;
    for (size_t i = 0; i < list->sides.count; i++) {
        const lv_side_wall *side = &list->sides.items[i];
        const double level = pass->terrain->has_water ? pass->terrain->water_level : NAN;
        const bool is_sea = side->from.z == level && side->to.z == level;
        lv_gl_vec4(walls[i].from, lv_vec3_sub(side->from, list->view.eye), is_sea);
        lv_gl_vec4(walls[i].to, lv_vec3_sub(side->to, list->view.eye), is_sea);
    }
    if (!pass->vao) {
        glGenVertexArrays(1, &pass->vao);
        glGenBuffers(1, &pass->buffer);
    }
    glBindVertexArray(pass->vao);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->sides.count * sizeof *walls), walls, GL_STREAM_DRAW);
    lv_gl_instance_attributes(0, attributes, LV_COUNT(attributes), sizeof *walls, 0);
    free(walls);
    return true;
}

bool lv_sides_pass_draw(lv_sides_pass *pass, const lv_draw_list *list, lv_error *err) {
    if (!list->sides.count)
        return true;
    const lv_terrain *terrain = pass->terrain;
    const lv_program *program = lv_programs_use(
        &pass->setup, "sides", LV_VARIANTS(terrain->has_water && !terrain->is_sea_bounded ? "WITH_SEA" : "DRY"), err);
    if (!program || !(upload(pass, list) || lv_out_of_memory(err)))
        return false;
    lv_program_set_float(program, "u_base", list->base - list->view.eye.z);
    lv_program_set_float(program, "u_thickness", list->base_thickness);
    lv_program_set_float(program, "u_earthiness", list->surface == LV_SURFACE_NATURAL);
    lv_target_write_mask(true, false);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)list->sides.count);
    lv_target_write_mask(true, true);
    lv_gl_count_draw(&pass->setup, 1, 2 * list->sides.count);
    return true;
}
