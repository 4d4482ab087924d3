#include "visibility/shadow_cascades.h"

#define MIN_SUN_ELEVATION 0.02 // the sine of the elevation below which there are no shadows
#define FORWARD_OFFSET 0.7     // the fraction of its radius by which a cascade is centred ahead of the eye
// Within this fraction of a cascade's radius, shaders/shadows.glsl samples that cascade and no larger one.
#define INNER_FRACTION 0.95
#define MIN_CASTER_TEXELS 0.75 // radius in texels

// Metres.
#define BASE_HEIGHT 40.0 // above this, each doubling of the eye's height doubles the size of the cascades
#define MAX_EYE_HEIGHT 320.0
#define MAX_SHADOW_LENGTH 120.0 // the longest shadow that an off-screen caster is assumed to have

// The coordinate of `centre` along an axis, rounded to a whole texel and then made relative to the eye.
static double snap_to_texel(lv_vec3 axis, lv_vec3 eye, lv_vec3 centre, double texel) {
    return round(lv_vec3_dot(axis, centre) / texel) * texel - lv_vec3_dot(axis, eye);
}

lv_shadows lv_shadows_fit(const lv_view *view, const lv_quality *quality, lv_vec3 sun, double height) {
    if (!quality->shadows.cascades || sun.z < MIN_SUN_ELEVATION)
        return (lv_shadows){0};
    lv_shadows shadows = {.count = quality->shadows.cascades, .side = quality->shadows.side, .sun = sun};
    shadows.right = lv_vec3_direction(lv_heading_of(lv_vec3_xy(sun)) + 90, 0);
    shadows.up = lv_vec3_cross(sun, shadows.right);
    double radius =
        quality->shadows.first_radius * exp2(floor(log2(lv_clamp(height, BASE_HEIGHT, MAX_EYE_HEIGHT) / BASE_HEIGHT)));
    for (int i = 0; i < shadows.count; i++) {
        const lv_vec3 centre = lv_vec3_add_scaled(view->eye, view->forward, FORWARD_OFFSET * radius);
        const double texel = 2 * radius / shadows.side;
        shadows.cascades[i] = (lv_cascade){{snap_to_texel(shadows.right, view->eye, centre, texel),
                                            snap_to_texel(shadows.up, view->eye, centre, texel)},
                                           radius};
        shadows.range = (1 + FORWARD_OFFSET) * radius;
        radius *= quality->shadows.growth;
    }
    return shadows;
}

bool lv_shadows_may_be_visible(const lv_shadows *shadows, const lv_view *view, lv_aabb box) {
    if (!shadows->count || lv_aabb_distance(box, view->eye) > shadows->range)
        return false;
    // The shadow is taken to be twice as long as on level ground, to allow for a slope.
    const lv_vec3 sweep =
        lv_vec3_scale(shadows->sun, -lv_min(2 * (box.max.z - box.min.z) / shadows->sun.z, MAX_SHADOW_LENGTH));
    return lv_view_overlaps(view,
                            lv_aabb_union(box, (lv_aabb){lv_vec3_add(box.min, sweep), lv_vec3_add(box.max, sweep)}));
}

unsigned lv_shadows_cascades_of(const lv_shadows *shadows, lv_sphere sphere) {
    if (!(lv_vec3_length(sphere.centre) - sphere.radius < shadows->range))
        return 0;
    const lv_vec2 at = {lv_vec3_dot(sphere.centre, shadows->right), lv_vec3_dot(sphere.centre, shadows->up)};
    unsigned cascades = 0;
    bool leaves_smaller = true;
    for (int i = 0; i < shadows->count; i++) {
        const lv_cascade *cascade = &shadows->cascades[i];
        if (sphere.radius * shadows->side < MIN_CASTER_TEXELS * 2 * cascade->radius)
            break;
        const double across = lv_max(fabs(at.x - cascade->centre.x), fabs(at.y - cascade->centre.y));
        cascades |= (unsigned)(leaves_smaller && across - sphere.radius < cascade->radius) << i;
        leaves_smaller = across + sphere.radius > INNER_FRACTION * cascade->radius;
    }
    return cascades;
}
