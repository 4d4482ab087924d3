#include "render/frame_uniforms.h"

#include <cglm/cglm.h>

#include "render/gl.h"
#include "visibility/terrain_textures.h"

// Metres.
#define NEAR_PLANE 0.1F
#define NO_WATER (-1e9)
#define MIN_VISIBILITY 5200.0   // the distance at which haze replaces 63% of a colour, at ground level
#define MAX_VISIBILITY 200000.0 // that of the clearest real air

#define PENUMBRA_DEPTH 0.2 // the depth of the terrain's penumbra, as a fraction of a texel's diagonal

// Reversed depth: 1 at the near plane and 0 at infinity, where a float has the most precision.
static void make_projection(const lv_draw_list *list, mat4 out) {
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
}

// Haze scales with the map's size and thins with the eye's height, so that any map can be seen whole from the air.
static double haze_density(const lv_view *view, const lv_terrain *terrain, double lowest) {
    const lv_rect map = lv_grid_rect(&terrain->heightfield.grid);
    const double visibility = lv_clamp(0.7 * lv_vec2_distance(map.min, map.max), MIN_VISIBILITY, MAX_VISIBILITY);
    return view->is_top ? 0 : 1 / (visibility + 9 * lv_max(0, view->eye.z - lowest));
}

static void set_light(const lv_draw_list *list, double haze, lv_frame_uniforms *out) {
    const lv_daylight *light = &list->daylight;
    lv_gl_vec4(out->sun, light->sun, list->shelter);
    lv_gl_vec4(out->sun_colour, light->sun_colour, 0);
    lv_gl_vec4(out->ambient, light->ambient, 0);
    lv_gl_vec4(out->terrain_ambient, light->terrain_ambient, 0);
    lv_gl_vec4(out->indoor_ambient, list->indoor_ambient, list->has_headlight);
    lv_gl_vec4(out->zenith, light->zenith, 0);
    lv_gl_vec4(out->tint, light->tint, 0);
    const bool is_clear = lv_rect_is_empty(list->view.clip_rect); // the outdoors is not visible
    lv_gl_vec4(out->haze, light->fog_colour, is_clear || list->is_retail || list->has_subject ? 0 : haze);
    if (!is_clear && list->is_retail && light->fog_end > light->fog_start) {
        out->fog_start = (float)light->fog_start;
        out->fog_per_metre = (float)(1 / lv_max(light->fog_end - light->fog_start, NEAR_PLANE));
    }
}

static void set_shadows(const lv_draw_list *list, const lv_terrain_shadow_map *shadow_map, lv_frame_uniforms *out) {
    const lv_shadows *s = &list->shadows;
    lv_gl_vec4(out->to_sun[0], (lv_vec3){s->right.x, s->up.x, s->sun.x}, 0);
    lv_gl_vec4(out->to_sun[1], (lv_vec3){s->right.y, s->up.y, s->sun.y}, 0);
    lv_gl_vec4(out->to_sun[2], (lv_vec3){s->right.z, s->up.z, s->sun.z}, 0);
    for (int i = 0; i < s->count; i++) {
        const lv_cascade c = s->cascades[i];
        lv_gl_vec4(out->cascades[i], (lv_vec3){c.centre.x, c.centre.y, 1 / c.radius}, 2 * c.radius / s->side);
    }
    const lv_vec2 scale = {1 / (shadow_map->cols * shadow_map->step.x), 1 / (shadow_map->rows * shadow_map->step.y)};
    const lv_vec2 eye =
        lv_vec2_add(lv_vec2_sub(lv_vec3_xy(list->view.eye), shadow_map->map.min), lv_vec2_scale(shadow_map->step, 0.5));
    lv_gl_vec4(out->to_terrain_shadow, (lv_vec3){scale.x, scale.y, eye.x * scale.x}, eye.y * scale.y);
    out->shadow_range = (float)s->range;
    out->terrain_shadow_softness = (float)(PENUMBRA_DEPTH * lv_vec2_length(shadow_map->step));
}

void lv_frame_uniforms_of(const lv_draw_list *list, const lv_terrain *terrain, double lowest,
                          const lv_terrain_shadow_map *shadow_map, lv_frame_uniforms *out) {
    const lv_view *view = &list->view;
    const double pixel = lv_view_pixel_size(view, 1);
    *out = (lv_frame_uniforms){
        .pattern_origin = {(float)fmod(view->eye.x, LV_PATTERN_PERIOD), (float)fmod(view->eye.y, LV_PATTERN_PERIOD)},
        .eye_z = (float)view->eye.z,
        .water_z = (float)((terrain->has_water ? terrain->water_level : NO_WATER) - view->eye.z),
        .pixel_flat = view->is_top ? (float)pixel : 0,
        .pixel_per_metre = view->is_top ? 0 : (float)pixel,
        .near = view->is_top ? 0 : NEAR_PLANE,
        .slice = (float)(list->debug_draw.slice - lv_transform_apply(list->placement, view->eye).z),
    };
    if (list->shadows.count)
        set_shadows(list, shadow_map, out);
    set_light(list, haze_density(view, terrain, lowest), out);
    lv_gl_vec4(out->vertical, lv_transform_vertical(list->placement), lv_transform_apply(list->placement, view->eye).z);
    for (int axis = 0; axis < 3; axis++)
        lv_gl_vec4(out->to_sky[axis], lv_quat_rotate(list->to_sky, (lv_vec3){axis == 0, axis == 1, axis == 2}), 0);
    lv_gl_vec4(out->forward, view->forward, 0);
    lv_gl_vec4(out->right, lv_vec3_scale(view->right, view->is_top ? 0 : view->half_size.x), 0);
    lv_gl_vec4(out->up, lv_vec3_scale(view->up, view->is_top ? 0 : view->half_size.y), 0);

    // The eye is the origin, so the view matrix is only a rotation.
    mat4 rotation = GLM_MAT4_IDENTITY_INIT, projection;
    lv_gl_vec4(rotation[0], view->right, 0);
    lv_gl_vec4(rotation[1], view->up, 0);
    lv_gl_vec4(rotation[2], lv_vec3_scale(view->forward, -1), 0);
    glm_mat4_transpose(rotation);
    make_projection(list, projection);
    glm_mat4_mul(projection, rotation, out->to_clip);
}
