#include "render/sky_water_pass.h"

#include "render/programs.h"
#include "render/target.h"

// As in shaders/water.vert.
enum { WATER_RINGS = 12, WATER_SIDES = 8 };

#define HORIZON_HAZE_TOP 0.06 // as in shaders/sky.frag: the rise at which the haze over a world's own sky ends

void lv_sky_water_pass_open(lv_sky_water_pass *pass, const lv_gl_setup *setup, const lv_terrain *terrain,
                            lv_model_pass *models) {
    *pass = (lv_sky_water_pass){.setup = *setup, .terrain = terrain, .models = terrain->has_sky ? models : NULL};
    glGenVertexArrays(1, &pass->empty_vao);
    pass->variant = terrain->has_sky                                 ? "HORIZON_ONLY"
                    : terrain->has_water && !terrain->is_sea_bounded ? "OVER_SEA"
                                                                     : NULL;
}

void lv_sky_water_pass_close(lv_sky_water_pass *pass) {
    glDeleteVertexArrays(1, &pass->empty_vao);
}

// The sky writes only colour, because the target was cleared to the sky's height and kind.
static void begin_sky(const lv_sky_water_pass *pass, GLenum depth_test) {
    lv_target_write_mask(true, false);
    glDepthFunc(depth_test);
    if (pass->models)
        glEnablei(GL_BLEND, LV_OUTPUT_COLOUR);
}

static void end_sky(void) {
    glDisablei(GL_BLEND, LV_OUTPUT_COLOUR);
    glDepthFunc(GL_GREATER);
    lv_target_write_mask(true, true);
}

static bool draw_instances(const lv_sky_water_pass *pass, const lv_draw_list *list, bool over_terrain, lv_error *err) {
    for (size_t i = 0; i < list->sky.count; i++)
        if (list->sky.items[i].object->is_over_terrain == over_terrain &&
            !lv_model_pass_draw_sky(pass->models, list, i, err))
            return false;
    return true;
}

// Draws the part of the image between two heights in normalised device coordinates.
static bool draw_band(const lv_sky_water_pass *pass, const lv_view *view, const char *variant, double bottom,
                      double top, lv_error *err) {
    const lv_rect band = lv_rect_intersection(view->clip_rect, (lv_rect){{-1, bottom}, {1, top}});
    if (lv_rect_is_empty(band))
        return true;
    if (!lv_programs_use(&pass->setup, "sky", LV_VARIANTS(variant, pass->variant), err))
        return false;
    glBindVertexArray(pass->empty_vao);
    lv_target_scissor(view, band);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    lv_target_scissor(view, view->clip_rect);
    lv_gl_count_draw(&pass->setup, 1, 1);
    return true;
}

// Much of the image is below the horizon, where the sky is plain, or above the haze. Those parts are spared the work.
static bool draw_own_sky(const lv_sky_water_pass *pass, const lv_draw_list *list, lv_error *err) {
    const lv_view *view = &list->view;
    const bool is_over_sea = !pass->models && pass->variant;
    const lv_vec3 vertical =
        lv_transform_vertical((lv_transform){.rotation = is_over_sea ? LV_NO_ROTATION : list->to_sky});
    // How far the lines of sight rise: at the image's centre, and from there to its side and to its top.
    const double rise = lv_vec3_dot(view->forward, vertical),
                 across = fabs(lv_vec3_dot(view->right, vertical)) * view->half_size.x,
                 upwards = lv_vec3_dot(view->up, vertical) * view->half_size.y;
    if (view->is_top || !(upwards > 0))
        return draw_band(pass, view, "WHOLE_SKY", -1, 1, err);
    const double longest = lv_vec3_length((lv_vec3){view->half_size.x, view->half_size.y, 1});
    if (pass->models)
        return draw_band(pass, view, "WHOLE_SKY", -1, (HORIZON_HAZE_TOP * longest - rise + across) / upwards, err);
    const double horizon = (-rise - across) / upwards; // at its lowest
    return draw_band(pass, view, "BELOW_HORIZON", -1, horizon, err) &&
           draw_band(pass, view, "WHOLE_SKY", horizon, 1, err);
}

bool lv_sky_water_pass_draw_sky(const lv_sky_water_pass *pass, const lv_draw_list *list, lv_error *err) {
    begin_sky(pass, GL_GEQUAL); // the sky is at the far plane
    const bool ok =
        draw_instances(pass, list, false, err) && ((pass->models && list->is_retail) || draw_own_sky(pass, list, err));
    end_sky();
    return ok;
}

bool lv_sky_water_pass_draw_weather(const lv_sky_water_pass *pass, const lv_draw_list *list, lv_error *err) {
    begin_sky(pass, GL_ALWAYS);
    const bool ok = draw_instances(pass, list, true, err);
    end_sky();
    return ok;
}

bool lv_sky_water_pass_draw_water(const lv_sky_water_pass *pass, const lv_view *view, lv_error *err) {
    const lv_program *program =
        lv_programs_use(&pass->setup, "water", LV_VARIANTS(pass->terrain->is_sea_bounded ? "BOUNDED" : NULL), err);
    if (!program)
        return false;
    glBindVertexArray(pass->empty_vao);
    lv_program_set_float(program, "u_first_radius", view->is_top ? 2 * lv_vec2_length(view->half_size) : 8);
    const lv_rect map = lv_grid_rect(&pass->terrain->heightfield.grid);
    lv_program_set_vec2(program, "u_map_min", lv_vec2_sub(map.min, lv_vec3_xy(view->eye)));
    lv_program_set_vec2(program, "u_map_max", lv_vec2_sub(map.max, lv_vec3_xy(view->eye)));
    glDisable(GL_CULL_FACE);
    const int triangles = 2 * WATER_SIDES * (view->is_top && view->forward.z == -1 ? 1 : WATER_RINGS);
    glDrawArrays(GL_TRIANGLES, 0, 3 * triangles);
    lv_gl_count_draw(&pass->setup, 1, (size_t)triangles);
    glEnable(GL_CULL_FACE);
    return true;
}
