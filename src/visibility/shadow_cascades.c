#include "visibility/shadow_cascades.h"

#define LOWEST_SUN 0.02 // the sine of its height over the land
#define AHEAD 0.7       // of its radius, by which a cascade lies before the eye
#define INNER 0.95 // of its radius. Whatever is within that, shaders/shadows.glsl looks up in it and in no larger one
#define SMALLEST_CASTER 0.75 // radius in texels

// Metres.
#define DEFAULT_HEIGHT 40.0 // above which each doubling of the eye's height doubles the cascades
#define HIGHEST_EYE 320.0
#define LONGEST_SHADOW 120.0 // that is looked for from outside the picture

static double snapped(lv_vec3 axis, lv_vec3 eye, lv_vec3 centre, double texel) {
    return round(lv_vec3_dot(axis, centre) / texel) * texel - lv_vec3_dot(axis, eye);
}

lv_shadows lv_shadows_plan(const lv_view *view, const lv_quality *quality, lv_vec3 sun, double height) {
    if (!quality->shadows.cascades || sun.z < LOWEST_SUN)
        return (lv_shadows){0};
    lv_shadows s = {quality->shadows.cascades, quality->shadows.side, .sun = sun};
    s.right = lv_vec3_direction(lv_heading_of(lv_vec3_xy(sun)) + 90, 0);
    s.up = lv_vec3_cross(sun, s.right);
    double radius = quality->shadows.first_radius *
                    exp2(floor(log2(lv_clamp(height, DEFAULT_HEIGHT, HIGHEST_EYE) / DEFAULT_HEIGHT)));
    for (int i = 0; i < s.count; i++) {
        const lv_vec3 centre = lv_vec3_add_scaled(view->eye, view->forward, AHEAD * radius);
        const double texel = 2 * radius / s.side;
        s.cascades[i] =
            (lv_cascade){{snapped(s.right, view->eye, centre, texel), snapped(s.up, view->eye, centre, texel)}, radius};
        s.range = (1 + AHEAD) * radius;
        radius *= quality->shadows.growth;
    }
    return s;
}

bool lv_shadows_may_show(const lv_shadows *s, const lv_view *view, lv_aabb box) {
    if (!s->count || lv_aabb_distance(box, view->eye) > s->range)
        return false;
    // Twice as far as on level ground, which allows for a slope.
    const lv_vec3 fall = lv_vec3_scale(s->sun, -lv_min(2 * (box.max.z - box.min.z) / s->sun.z, LONGEST_SHADOW));
    return lv_view_sees(view, lv_aabb_union(box, (lv_aabb){lv_vec3_add(box.min, fall), lv_vec3_add(box.max, fall)}));
}

static double distance_across(const lv_shadows *s, int cascade, lv_vec3 point) {
    const lv_vec2 centre = s->cascades[cascade].centre;
    return lv_max(fabs(lv_vec3_dot(point, s->right) - centre.x), fabs(lv_vec3_dot(point, s->up) - centre.y));
}

bool lv_shadows_take(const lv_shadows *s, int cascade, lv_sphere sphere) {
    const double radius = s->cascades[cascade].radius;
    return sphere.radius >= SMALLEST_CASTER * 2 * radius / s->side &&
           lv_vec3_length(sphere.centre) - sphere.radius < s->range &&
           distance_across(s, cascade, sphere.centre) - sphere.radius < radius &&
           (!cascade ||
            distance_across(s, cascade - 1, sphere.centre) + sphere.radius > INNER * s->cascades[cascade - 1].radius);
}
