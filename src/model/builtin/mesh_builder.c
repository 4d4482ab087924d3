#include "model/builtin/mesh_builder.h"

#include <assert.h>

static lv_transform transform_of(lv_mesh_builder builder) {
    return (lv_transform){builder.origin, lv_quat_heading(builder.heading)};
}

lv_mesh_builder lv_mesh_builder_moved(lv_mesh_builder builder, lv_vec3 to, double turn) {
    builder.origin = lv_transform_apply(transform_of(builder), to);
    builder.heading += turn;
    return builder;
}

static uint8_t lit_channel(uint32_t tint, int shift, double light) {
    return lv_image_byte((tint >> shift & 255) / 255.0 * light);
}

void lv_mesh_builder_polygon(lv_mesh_builder builder, const lv_builder_vertex *corners, int count) {
    assert(count <= LV_MESH_BUILDER_MAX_CORNERS);
    const lv_transform transform = transform_of(builder);
    const uint32_t tint = builder.material.tint;
    lv_vertex vertices[LV_MESH_BUILDER_MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        const lv_builder_vertex *c = &corners[i];
        const lv_rgba colour = {lit_channel(tint, 16, c->light), lit_channel(tint, 8, c->light),
                                lit_channel(tint, 0, c->light), 255};
        vertices[i] = lv_vertex_make(lv_transform_apply(transform, c->position),
                                     lv_quat_rotate(transform.rotation, lv_vec3_normalise(c->normal)), c->uv, colour);
    }
    lv_material material = lv_builtin_surface_material(builder.material.surface);
    material.glow = builder.material.glow;
    material.two_sided |= builder.is_two_sided;
    lv_model_add_polygon(builder.model, &material, vertices, (size_t)count);
}

// A horizontal unit vector at right angles to `direction`, which has unit length.
static lv_vec3 horizontal_perpendicular(lv_vec3 direction) {
    return fabs(direction.z) > 0.999 ? (lv_vec3){1, 0, 0} : lv_vec3_normalise((lv_vec3){-direction.y, direction.x, 0});
}

void lv_mesh_builder_face(lv_mesh_builder builder, const lv_vec3 *points, int count) {
    assert(count >= 3 && count <= LV_MESH_BUILDER_MAX_CORNERS);
    const lv_vec3 normal =
        lv_vec3_normalise(lv_vec3_cross(lv_vec3_sub(points[1], points[0]), lv_vec3_sub(points[2], points[0])));
    lv_mesh_builder_face_towards(builder, normal, points, count);
}

void lv_mesh_builder_face_towards(lv_mesh_builder builder, lv_vec3 normal, const lv_vec3 *points, int count) {
    assert(count <= LV_MESH_BUILDER_MAX_CORNERS);
    const lv_vec3 right = horizontal_perpendicular(normal), down = lv_vec3_cross(right, normal);
    const double texture_size = lv_builtin_surface_size(builder.material.surface);
    lv_builder_vertex corners[LV_MESH_BUILDER_MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        const lv_vec2 uv = {lv_vec3_dot(points[i], right) / texture_size, lv_vec3_dot(points[i], down) / texture_size};
        corners[i] = (lv_builder_vertex){.position = points[i], .normal = normal, .uv = uv, .light = 1};
    }
    lv_mesh_builder_polygon(builder, corners, count);
}

void lv_mesh_builder_panel(lv_mesh_builder builder, lv_vec3 bottom_middle, double width, double height) {
    static const lv_vec2 uvs[4] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    lv_builder_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const lv_vec3 offset = {(0.5 - uvs[i].x) * width, 0, (1 - uvs[i].y) * height};
        corners[i] = (lv_builder_vertex){
            .position = lv_vec3_add(bottom_middle, offset), .normal = {0, 1, 0}, .uv = uvs[i], .light = 1};
    }
    lv_mesh_builder_polygon(builder, corners, 4);
}

void lv_mesh_builder_prism(lv_mesh_builder builder, const lv_vec3 *front, int count, lv_vec3 depth) {
    assert(count <= LV_MESH_BUILDER_MAX_CORNERS);
    lv_vec3 back[LV_MESH_BUILDER_MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        const lv_vec3 a = front[i], b = front[(i + 1) % count];
        lv_mesh_builder_face(builder, (lv_vec3[]){b, a, lv_vec3_add(a, depth), lv_vec3_add(b, depth)}, 4);
        back[count - 1 - i] = lv_vec3_add(a, depth);
    }
    lv_mesh_builder_face(builder, front, count);
    lv_mesh_builder_face(builder, back, count);
}

void lv_mesh_builder_box(lv_mesh_builder builder, lv_vec3 min, lv_vec3 max) {
    const lv_vec3 top[] = {{min.x, min.y, max.z}, {max.x, min.y, max.z}, max, {min.x, max.y, max.z}};
    lv_mesh_builder_prism(builder, top, 4, (lv_vec3){0, 0, min.z - max.z});
}

void lv_mesh_builder_beam(lv_mesh_builder builder, lv_vec3 from, lv_vec3 to, double thickness) {
    const lv_vec3 along = lv_vec3_normalise(lv_vec3_sub(to, from));
    const lv_vec3 a = horizontal_perpendicular(along), b = lv_vec3_cross(along, a);
    const double half = thickness / 2;
    const lv_vec3 left = lv_vec3_add_scaled(to, a, -half), right = lv_vec3_add_scaled(to, a, half);
    const lv_vec3 end[] = {lv_vec3_add_scaled(left, b, -half), lv_vec3_add_scaled(right, b, -half),
                           lv_vec3_add_scaled(right, b, half), lv_vec3_add_scaled(left, b, half)};
    lv_mesh_builder_prism(builder, end, 4, lv_vec3_sub(from, to));
}

void lv_mesh_builder_roof(lv_mesh_builder builder, double length, double width, double pitch, double overhang,
                          double thickness) {
    const double slope = tan(lv_radians(pitch)), x = length / 2 + overhang, y = width / 2 + overhang;
    const double eaves = thickness - overhang * slope, ridge = thickness + width / 2 * slope;
    const lv_vec3 slab[] = {{x, y, eaves}, {-x, y, eaves}, {-x, 0, ridge}, {x, 0, ridge}};
    lv_mesh_builder_prism(builder, slab, 4, (lv_vec3){0, 0, -thickness});
    lv_mesh_builder_prism(lv_mesh_builder_moved(builder, (lv_vec3){0, 0, 0}, 180), slab, 4,
                          (lv_vec3){0, 0, -thickness});
}

void lv_mesh_builder_lathe(lv_mesh_builder builder, const lv_vec2 *profile, int count, int sides) {
    const double texture_size = lv_builtin_surface_size(builder.material.surface);
    const double repeats = ceil(2 * LV_PI * profile[0].x / texture_size);
    double v = 0;
    for (int ring = 0; ring + 1 < count; ring++) {
        const lv_vec2 step = lv_vec2_sub(profile[ring + 1], profile[ring]);
        const double next_v = v - lv_vec2_length(step) / texture_size;
        for (int side = 0; side < sides; side++) {
            lv_builder_vertex corners[4];
            for (int k = 0; k < 4; k++) {
                const double around = (side + (k == 1 || k == 2)) / (double)sides;
                const double c = cos(2 * LV_PI * around), s = sin(2 * LV_PI * around);
                const lv_vec2 p = profile[ring + k / 2];
                corners[k] = (lv_builder_vertex){.position = {c * p.x, s * p.x, p.y},
                                                 .normal = {c * step.y, s * step.y, -step.x},
                                                 .uv = {around * repeats, k < 2 ? v : next_v},
                                                 .light = 1};
            }
            lv_mesh_builder_polygon(builder, corners, profile[ring + 1].x > 0 ? 4 : 3);
        }
        v = next_v;
    }
}
