#include "render/frame_uniforms.h"

#include <cglm/cglm.h>

#include "draw/framing.h"

// Metres.
#define NEAR_PLANE 0.1F
#define PATTERN_PERIOD 4096.0 // as in shaders/common.glsl
#define NO_WATER (-1e9)
#define LEAST_VISIBILITY 5200.0 // at which haze has taken two thirds of the colour, from the ground

static void set_vector(vec4 out, lv_vec3 v) {
    glm_vec4_copy((vec4){(float)v.x, (float)v.y, (float)v.z, 0}, out);
}

// Depth is 1 at the near plane and falls to 0 at infinity, where a float has the most to spare.
static void make_projection(const lv_draw_list *list, bool has_clip_control, mat4 out) {
    glm_mat4_zero(out);
    out[0][0] = (float)(1 / list->view.half_size.x);
    out[1][1] = (float)(1 / list->view.half_size.y);
    if (list->view.is_top) {
        out[2][2] = (float)(0.5 / list->top_depth);
        out[3][2] = 0.5F;
        out[3][3] = 1;
    } else {
        out[3][2] = NEAR_PLANE;
        out[2][3] = -1;
    }
    // Plain GL clips z to -w..w instead of 0..w.
    for (int column = 2; column < 4 && !has_clip_control; column++)
        out[column][2] = 2 * out[column][2] - out[column][3];
}

// Haze scales with the map and thins with height, so that all of any map can be seen from the air.
static double haze_density(const lv_view *view, const lv_source *source, double lowest) {
    const lv_rect map = lv_grid_rect(&source->land.grid);
    const double visibility = lv_max(LEAST_VISIBILITY, 0.7 * lv_vec2_distance(map.min, map.max));
    return view->is_top ? 0 : 1 / (visibility + 9 * lv_max(0, view->eye.z - lowest));
}

void lv_frame_uniforms_of(const lv_draw_list *list, const lv_source *source, double lowest, bool has_clip_control,
                          lv_frame_uniforms *out) {
    const lv_view *view = &list->view;
    const double pixel = lv_view_pixel(view, 1);
    *out = (lv_frame_uniforms){
        .haze = {0.76F, 0.84F, 0.92F, (float)haze_density(view, source, lowest)},
        .pattern_origin = {(float)fmod(view->eye.x, PATTERN_PERIOD), (float)fmod(view->eye.y, PATTERN_PERIOD)},
        .eye_z = (float)view->eye.z,
        .water_z = (float)((source->has_water ? source->water_level : NO_WATER) - view->eye.z),
        .pixel_flat = view->is_top ? (float)pixel : 0,
        .pixel_per_metre = view->is_top ? 0 : (float)pixel,
        .near = view->is_top ? 0 : NEAR_PLANE,
    };
    set_vector(out->sun, lv_vec3_direction(LV_SUN_HEADING, LV_SUN_PITCH));
    set_vector(out->forward, view->forward);
    set_vector(out->right, lv_vec3_scale(view->right, view->is_top ? 0 : view->half_size.x));
    set_vector(out->up, lv_vec3_scale(view->up, view->is_top ? 0 : view->half_size.y));

    // The eye is the origin, so the view only turns.
    mat4 turn = GLM_MAT4_IDENTITY_INIT, projection;
    set_vector(turn[0], view->right);
    set_vector(turn[1], view->up);
    set_vector(turn[2], lv_vec3_scale(view->forward, -1));
    glm_mat4_transpose(turn);
    make_projection(list, has_clip_control, projection);
    glm_mat4_mul(projection, turn, out->to_clip);
}
