#include "model/builtin/mesh_builder.h"

#include <assert.h>

static lv_frame frame_of(lv_pen pen) {
    return (lv_frame){pen.origin, lv_quat_heading(pen.heading)};
}

lv_pen lv_pen_moved(lv_pen pen, lv_vec3 to, double turn) {
    pen.origin = lv_frame_apply(frame_of(pen), to);
    pen.heading += turn;
    return pen;
}

static uint8_t lit_channel(uint32_t tint, int shift, double light) {
    return lv_image_byte((tint >> shift & 255) / 255.0 * light);
}

void lv_pen_polygon(lv_pen pen, const lv_corner_point *corners, int count) {
    assert(count <= LV_PEN_MAX_CORNERS);
    const lv_frame frame = frame_of(pen);
    const uint32_t tint = pen.coat.tint;
    lv_vertex vertices[LV_PEN_MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        const lv_corner_point *c = &corners[i];
        const lv_rgba colour = {lit_channel(tint, 16, c->light), lit_channel(tint, 8, c->light),
                                lit_channel(tint, 0, c->light), 255};
        vertices[i] = lv_vertex_make(lv_frame_apply(frame, c->position),
                                     lv_quat_rotate(frame.rotation, lv_vec3_unit(c->normal)), c->uv, colour);
    }
    lv_material material = lv_finish_material(pen.coat.finish);
    material.glow = pen.coat.glow;
    lv_model_add(pen.model, &material, vertices, (size_t)count);
}

// A level direction at right angles to a unit vector.
static lv_vec3 level_across(lv_vec3 direction) {
    return fabs(direction.z) > 0.999 ? (lv_vec3){1, 0, 0} : lv_vec3_unit((lv_vec3){-direction.y, direction.x, 0});
}

void lv_pen_face(lv_pen pen, const lv_vec3 *points, int count) {
    assert(count >= 3 && count <= LV_PEN_MAX_CORNERS);
    const lv_vec3 normal =
        lv_vec3_unit(lv_vec3_cross(lv_vec3_sub(points[1], points[0]), lv_vec3_sub(points[2], points[0])));
    const lv_vec3 right = level_across(normal), down = lv_vec3_cross(right, normal);
    const double span = lv_finish_span(pen.coat.finish);
    lv_corner_point corners[LV_PEN_MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        const lv_vec2 uv = {lv_vec3_dot(points[i], right) / span, lv_vec3_dot(points[i], down) / span};
        corners[i] = (lv_corner_point){points[i], normal, uv, 1};
    }
    lv_pen_polygon(pen, corners, count);
}

void lv_pen_panel(lv_pen pen, lv_vec3 bottom_middle, double width, double height) {
    static const lv_vec2 uvs[4] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    lv_corner_point corners[4];
    for (int i = 0; i < 4; i++) {
        const lv_vec3 offset = {(0.5 - uvs[i].x) * width, 0, (1 - uvs[i].y) * height};
        corners[i] = (lv_corner_point){lv_vec3_add(bottom_middle, offset), {0, 1, 0}, uvs[i], 1};
    }
    lv_pen_polygon(pen, corners, 4);
}

void lv_pen_prism(lv_pen pen, const lv_vec3 *front, int count, lv_vec3 depth) {
    assert(count <= LV_PEN_MAX_CORNERS);
    lv_vec3 back[LV_PEN_MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        const lv_vec3 a = front[i], b = front[(i + 1) % count];
        lv_pen_face(pen, (lv_vec3[]){b, a, lv_vec3_add(a, depth), lv_vec3_add(b, depth)}, 4);
        back[count - 1 - i] = lv_vec3_add(a, depth);
    }
    lv_pen_face(pen, front, count);
    lv_pen_face(pen, back, count);
}

void lv_pen_box(lv_pen pen, lv_vec3 min, lv_vec3 max) {
    const lv_vec3 top[] = {{min.x, min.y, max.z}, {max.x, min.y, max.z}, max, {min.x, max.y, max.z}};
    lv_pen_prism(pen, top, 4, (lv_vec3){0, 0, min.z - max.z});
}

void lv_pen_beam(lv_pen pen, lv_vec3 from, lv_vec3 to, double thickness) {
    const lv_vec3 along = lv_vec3_unit(lv_vec3_sub(to, from));
    const lv_vec3 a = level_across(along), b = lv_vec3_cross(along, a);
    const double half = thickness / 2;
    const lv_vec3 left = lv_vec3_along(to, a, -half), right = lv_vec3_along(to, a, half);
    const lv_vec3 end[] = {lv_vec3_along(left, b, -half), lv_vec3_along(right, b, -half), lv_vec3_along(right, b, half),
                           lv_vec3_along(left, b, half)};
    lv_pen_prism(pen, end, 4, lv_vec3_sub(from, to));
}

void lv_pen_roof(lv_pen pen, double length, double width, double pitch, double overhang, double thickness) {
    const double slope = tan(lv_radians(pitch)), x = length / 2 + overhang, y = width / 2 + overhang;
    const double eaves = thickness - overhang * slope, ridge = thickness + width / 2 * slope;
    const lv_vec3 slab[] = {{x, y, eaves}, {-x, y, eaves}, {-x, 0, ridge}, {x, 0, ridge}};
    lv_pen_prism(pen, slab, 4, (lv_vec3){0, 0, -thickness});
    lv_pen_prism(lv_pen_moved(pen, (lv_vec3){0, 0, 0}, 180), slab, 4, (lv_vec3){0, 0, -thickness});
}

void lv_pen_lathe(lv_pen pen, const lv_vec2 *profile, int count, int sides) {
    const double span = lv_finish_span(pen.coat.finish);
    const double repeats = ceil(2 * LV_PI * profile[0].x / span);
    double v = 0;
    for (int ring = 0; ring + 1 < count; ring++) {
        const lv_vec2 step = lv_vec2_sub(profile[ring + 1], profile[ring]);
        const double next_v = v - lv_vec2_length(step) / span;
        for (int side = 0; side < sides; side++) {
            lv_corner_point corners[4];
            for (int k = 0; k < 4; k++) {
                const double round = (side + (k == 1 || k == 2)) / (double)sides;
                const double c = cos(2 * LV_PI * round), s = sin(2 * LV_PI * round);
                const lv_vec2 p = profile[ring + k / 2];
                corners[k] = (lv_corner_point){{c * p.x, s * p.x, p.y},
                                               {c * step.y, s * step.y, -step.x},
                                               {round * repeats, k < 2 ? v : next_v},
                                               1};
            }
            lv_pen_polygon(pen, corners, profile[ring + 1].x > 0 ? 4 : 3);
        }
        v = next_v;
    }
}
