#include "tools/map/canvas.h"

#include "world/placement.h"

// The distances outside a shape, in pixels, at which the distance field is 0 and 255.
#define FURTHEST 2.5
#define NEAREST (-0.5)

void lv_canvas_blend(const lv_canvas *canvas, int x, int y, lv_vec3 colour, double fraction) {
    lv_rgba *pixel = lv_image_at(&canvas->image, x, y);
    const lv_vec3 mixed = lv_vec3_lerp(lv_rgba_fractions(*pixel), colour, fraction);
    *pixel = (lv_rgba){lv_image_byte(mixed.x), lv_image_byte(mixed.y), lv_image_byte(mixed.z), 255};
}

// Returns NEAREST inside a polygon, so that no seam shows between adjacent polygons.
static double distance_outside(const lv_vec2 *corners, size_t count, lv_vec2 p) {
    double squared = INFINITY;
    size_t lefts = 0, rights = 0;
    for (size_t i = 0; i < (count == 2 ? 1 : count); i++) {
        const lv_vec2 a = corners[i], b = corners[(i + 1) % count], offset = lv_vec2_to_segment(p, a, b);
        const double side = (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
        squared = lv_min(squared, lv_vec2_dot(offset, offset));
        lefts += side > 0;
        rights += side < 0;
    }
    return lefts == count || rights == count ? NEAREST : sqrt(squared);
}

void lv_canvas_trace(const lv_canvas *canvas, const lv_vec2 *corners, size_t count, double radius) {
    lv_rect near = LV_EMPTY_RECT;
    for (size_t i = 0; i < count; i++)
        near = lv_rect_union(near, (lv_rect){corners[i], corners[i]});
    near = lv_rect_intersection(lv_rect_grow(near, radius + FURTHEST),
                                (lv_rect){{0, 0}, {canvas->image.width - 0.5, canvas->image.height - 0.5}});
    if (lv_rect_is_empty(near))
        return;
    for (int y = (int)near.min.y; y <= (int)near.max.y; y++) {
        uint8_t *row = &canvas->nearness[(size_t)y * (size_t)canvas->image.width];
        for (int x = (int)near.min.x; x <= (int)near.max.x; x++) {
            if (row[x] == UINT8_MAX)
                continue;
            const double outside = distance_outside(corners, count, (lv_vec2){x + 0.5, y + 0.5}) - radius;
            row[x] = (uint8_t)lv_max(row[x], lv_image_byte((FURTHEST - outside) / (FURTHEST - NEAREST)));
        }
    }
}

void lv_canvas_fill(const lv_canvas *canvas, lv_fill_style style) {
    uint8_t *nearness = canvas->nearness;
    for (int y = 0; y < canvas->image.height; y++) {
        for (int x = 0; x < canvas->image.width; x++, nearness++) {
            if (!*nearness)
                continue;
            const double outside = lv_lerp(FURTHEST, NEAREST, *nearness / 255.0);
            lv_canvas_blend(canvas, x, y, lv_vec3_lerp(style.edge, style.fill, lv_clamp(0.5 - outside, 0, 1)),
                            style.opacity * lv_clamp(0.5 + style.edge_width - outside, 0, 1));
            *nearness = 0;
        }
    }
}

lv_vec2 lv_canvas_project(const lv_canvas *canvas, lv_vec3 on_terrain) {
    return lv_canvas_to_pixels(canvas, lv_vec3_xy(lv_world_from_terrain(canvas->world, on_terrain)));
}

void lv_canvas_trace_base(const lv_canvas *canvas, const lv_instance *instance, lv_aabb box, double radius) {
    static const int counter_clockwise[] = {0, 1, 3, 2};
    lv_vec2 corners[4];
    for (size_t i = 0; i < 4; i++) {
        const lv_vec3 corner = lv_vec3_scale(lv_aabb_corner(box, counter_clockwise[i]), instance->scale);
        corners[i] = lv_canvas_project(canvas, lv_transform_apply(instance->transform, corner));
    }
    lv_canvas_trace(canvas, corners, 4, radius);
}
