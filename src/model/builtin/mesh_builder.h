// A mesh builder adds simple textured shapes to a model, in a local space and with a current material. It is passed by
// value, so a modified copy builds somewhere else and leaves the original as it was.
//
//     lv_mesh_builder builder = {.model = &model, .material = {LV_PLANKS, 0xB08858}};
//     lv_mesh_builder_box(builder, (lv_vec3){-1, -1, 0}, (lv_vec3){1, 1, 1});
//     lv_mesh_builder_panel(lv_mesh_builder_moved(builder, (lv_vec3){1.01, 0, 0}, 90), (lv_vec3){0}, 1, 1);
#pragma once

#include "model/builtin/textures.h"

// The levels of detail of a built-in model.
typedef enum lv_detail { LV_DETAIL_FULL, LV_DETAIL_MEDIUM, LV_DETAIL_LOW } lv_detail;

typedef struct lv_builder_material {
    lv_builtin_surface surface;
    uint32_t tint; // 0xRRGGBB
    float glow;    // 0..1
} lv_builder_material;

typedef struct lv_mesh_builder {
    lv_model *model;
    lv_builder_material material;
    lv_vec3 origin; // of the builder's local space, in the model
    double heading; // degrees clockwise
    bool is_two_sided;
} lv_mesh_builder;

// Returns a copy with another material.
static inline lv_mesh_builder lv_mesh_builder_with(lv_mesh_builder builder, lv_builder_material material) {
    builder.material = material;
    return builder;
}

// Returns a copy that is moved to a point of its local space, then turned clockwise by `turn` degrees.
lv_mesh_builder lv_mesh_builder_moved(lv_mesh_builder builder, lv_vec3 to, double turn);

// One corner of a polygon, in the builder's local space.
typedef struct lv_builder_vertex {
    lv_vec3 position, normal;
    lv_vec2 uv;
    double light; // baked ambient occlusion, 0..1: 1 is fully lit
} lv_builder_vertex;

enum { LV_MESH_BUILDER_MAX_CORNERS = 32 };

// Polygons are convex and counter-clockwise from the front.
void lv_mesh_builder_polygon(lv_mesh_builder builder, const lv_builder_vertex *corners, int count);

// A flat polygon, with its texture upright and at its natural size.
void lv_mesh_builder_face(lv_mesh_builder builder, const lv_vec3 *points, int count);

// The same with a given unit normal, so that the texture runs on from one piece of a surface to the next.
void lv_mesh_builder_face_towards(lv_mesh_builder builder, lv_vec3 normal, const lv_vec3 *points, int count);

// An upright rectangle that faces +Y and shows its texture once.
void lv_mesh_builder_panel(lv_mesh_builder builder, lv_vec3 bottom_middle, double width, double height);

// Extrudes a polygon along `depth`, which points behind it.
void lv_mesh_builder_prism(lv_mesh_builder builder, const lv_vec3 *front, int count, lv_vec3 depth);

void lv_mesh_builder_box(lv_mesh_builder builder, lv_vec3 min, lv_vec3 max);

// A bar with a square cross-section.
void lv_mesh_builder_beam(lv_mesh_builder builder, lv_vec3 from, lv_vec3 to, double thickness);

// A gable roof: two slabs over a span of `width`, with the ridge along X and a `pitch` in degrees. The undersides pass
// through z = 0 at y = +-width / 2 and continue by `overhang`.
void lv_mesh_builder_roof(lv_mesh_builder builder, double length, double width, double pitch, double overhang,
                          double thickness);

// A smooth surface of revolution about Z. The profile's x is the radius and its y the height, from the bottom up.
void lv_mesh_builder_lathe(lv_mesh_builder builder, const lv_vec2 *profile, int count, int sides);
