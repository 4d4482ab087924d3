#include "render/backdrop_pass.h"

#include "render/target.h"

// As in shaders/water.vert.
enum { WATER_RINGS = 12, WATER_SIDES = 8 };

bool lv_backdrop_pass_open(lv_backdrop_pass *pass, const lv_gl_setup *setup, bool has_water, lv_error *err) {
    *pass = (lv_backdrop_pass){0};
    glGenVertexArrays(1, &pass->no_vertices);
    return lv_gl_program(setup, "sky", has_water ? "OVER_SEA" : "OVER_NOTHING", &pass->sky, err) &&
           (!has_water || lv_gl_program(setup, "water", "SURFACE", &pass->water, err));
}

void lv_backdrop_pass_close(lv_backdrop_pass *pass) {
    glDeleteProgram(pass->sky);
    glDeleteProgram(pass->water);
    glDeleteVertexArrays(1, &pass->no_vertices);
}

// The sky has no height and is the kind that the target was cleared to, so it writes colour only.
static void allow_probes(GLboolean allowed) {
    glColorMaski(LV_OUTPUT_Z, allowed, allowed, allowed, allowed);
    glColorMaski(LV_OUTPUT_KIND, allowed, allowed, allowed, allowed);
}

void lv_backdrop_pass_draw_sky(const lv_backdrop_pass *pass) {
    glUseProgram(pass->sky);
    glBindVertexArray(pass->no_vertices);
    allow_probes(GL_FALSE);
    glDepthFunc(GL_GEQUAL); // it lies exactly at the far depth
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthFunc(GL_GREATER);
    allow_probes(GL_TRUE);
}

void lv_backdrop_pass_draw_water(const lv_backdrop_pass *pass, const lv_view *view) {
    glUseProgram(pass->water);
    glBindVertexArray(pass->no_vertices);
    lv_gl_set_float(pass->water, "u_first_radius", view->is_top ? 2 * lv_vec2_length(view->half_size) : 8);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLES, 0, 6 * WATER_SIDES * (view->is_top ? 1 : WATER_RINGS));
    glEnable(GL_CULL_FACE);
}
