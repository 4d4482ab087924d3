// A pen draws simple textured shapes into a model. It is a small value: change a copy to draw somewhere else.
#pragma once

#include "model/builtin/textures.h"

typedef enum lv_detail { LV_DETAIL_FULL, LV_DETAIL_PLAIN, LV_DETAIL_SPECK } lv_detail;

typedef struct lv_coat {
    lv_finish finish;
    uint32_t tint; // 0xRRGGBB
    float glow;    // 0..1
} lv_coat;

typedef struct lv_pen {
    lv_model *model;
    lv_coat coat;
    lv_vec3 origin; // of the pen's own frame, in the model
    double heading;
} lv_pen;

static inline lv_pen lv_pen_with(lv_pen pen, lv_coat coat) {
    pen.coat = coat;
    return pen;
}

// Moves to a point of its own frame, then turns clockwise.
lv_pen lv_pen_moved(lv_pen pen, lv_vec3 to, double turn);

// One corner of a polygon, in the pen's frame.
typedef struct lv_corner_point {
    lv_vec3 position, normal;
    lv_vec2 uv;
    double light; // 0..1: less in creases, where the sky does not reach
} lv_corner_point;

enum { LV_PEN_MAX_CORNERS = 32 };

// Polygons are convex and counter-clockwise from the front.
void lv_pen_polygon(lv_pen pen, const lv_corner_point *corners, int count);

// A flat polygon, with its texture upright and at its natural size.
void lv_pen_face(lv_pen pen, const lv_vec3 *points, int count);

// An upright rectangle that faces +Y and shows its texture once.
void lv_pen_panel(lv_pen pen, lv_vec3 bottom_middle, double width, double height);

// A polygon, a copy of it moved by `depth` to behind it, and the sides between.
void lv_pen_prism(lv_pen pen, const lv_vec3 *front, int count, lv_vec3 depth);

void lv_pen_box(lv_pen pen, lv_vec3 min, lv_vec3 max);

// A square bar.
void lv_pen_beam(lv_pen pen, lv_vec3 from, lv_vec3 to, double thickness);

// Two slabs over a span of `width`, with the ridge along X, `pitch` degrees steep. The undersides pass through
// z = 0 at y = +-width / 2 and go on by `overhang`.
void lv_pen_roof(lv_pen pen, double length, double width, double pitch, double overhang, double thickness);

// A smooth solid turned about Z. The profile's x is the radius and its y the height, from the bottom up.
void lv_pen_lathe(lv_pen pen, const lv_vec2 *profile, int count, int sides);
