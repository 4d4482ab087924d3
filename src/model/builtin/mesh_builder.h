// A pen draws simple textured shapes into a model. It is a small value: change a copy to draw somewhere else.
#pragma once

#include "model/builtin/textures.h"

typedef enum lv_detail { LV_DETAIL_FULL, LV_DETAIL_PLAIN, LV_DETAIL_SPECK } lv_detail;

typedef struct lv_paint {
    lv_builtin_surface surface;
    uint32_t tint; // 0xRRGGBB
    float glow;    // 0..1
} lv_paint;

typedef struct lv_mesh_builder {
    lv_model *model;
    lv_paint paint;
    lv_vec3 origin; // of the pen's own frame, in the model
    double heading;
} lv_mesh_builder;

static inline lv_mesh_builder lv_mesh_builder_with(lv_mesh_builder builder, lv_paint paint) {
    builder.paint = paint;
    return builder;
}

// Moves to a point of its own frame, then turns clockwise.
lv_mesh_builder lv_mesh_builder_moved(lv_mesh_builder builder, lv_vec3 to, double turn);

// One corner of a polygon, in the pen's frame.
typedef struct lv_builder_vertex {
    lv_vec3 position, normal;
    lv_vec2 uv;
    double light; // 0..1: less in creases, where the sky does not reach
} lv_builder_vertex;

enum { LV_MESH_BUILDER_MAX_CORNERS = 32 };

// Polygons are convex and counter-clockwise from the front.
void lv_mesh_builder_polygon(lv_mesh_builder builder, const lv_builder_vertex *corners, int count);

// A flat polygon, with its texture upright and at its natural size.
void lv_mesh_builder_face(lv_mesh_builder builder, const lv_vec3 *points, int count);

// An upright rectangle that faces +Y and shows its texture once.
void lv_mesh_builder_panel(lv_mesh_builder builder, lv_vec3 bottom_middle, double width, double height);

// A polygon, a copy of it moved by `depth` to behind it, and the sides between.
void lv_mesh_builder_prism(lv_mesh_builder builder, const lv_vec3 *front, int count, lv_vec3 depth);

void lv_mesh_builder_box(lv_mesh_builder builder, lv_vec3 min, lv_vec3 max);

// A square bar.
void lv_mesh_builder_beam(lv_mesh_builder builder, lv_vec3 from, lv_vec3 to, double thickness);

// Two slabs over a span of `width`, with the ridge along X, `pitch` degrees steep. The undersides pass through
// z = 0 at y = +-width / 2 and go on by `overhang`.
void lv_mesh_builder_roof(lv_mesh_builder builder, double length, double width, double pitch, double overhang,
                          double thickness);

// A smooth solid turned about Z. The profile's x is the radius and its y the height, from the bottom up.
void lv_mesh_builder_lathe(lv_mesh_builder builder, const lv_vec2 *profile, int count, int sides);
