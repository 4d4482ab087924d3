// The image that a map is drawn on, its drawing primitives, and the layers that have no text. Pixels are counted from
// the top left corner.
#pragma once

#include "image/image.h"
#include "world/world.h"

typedef struct lv_canvas {
    lv_world *world;
    lv_rect region;
    lv_vec2 pixel; // the size of one pixel, in metres
    lv_image image;
    uint8_t *nearness; // a distance field of the shapes traced so far: 0 is far outside, and 255 inside
} lv_canvas;

#define LV_PAPER_RGB 0.96, 0.95, 0.91
#define LV_PAPER ((lv_vec3){LV_PAPER_RGB})

// These convert from world coordinates to pixels, and back.
static inline lv_vec2 lv_canvas_to_pixels(const lv_canvas *canvas, lv_vec2 point) {
    return (lv_vec2){(point.x - canvas->region.min.x) / canvas->pixel.x,
                     (canvas->region.max.y - point.y) / canvas->pixel.y};
}

static inline lv_vec2 lv_canvas_to_world(const lv_canvas *canvas, lv_vec2 place) {
    return (lv_vec2){canvas->region.min.x + place.x * canvas->pixel.x,
                     canvas->region.max.y - place.y * canvas->pixel.y};
}

// Returns the longer side of a pixel, in metres.
static inline double lv_canvas_scale(const lv_canvas *canvas) {
    return lv_max(canvas->pixel.x, canvas->pixel.y);
}

// Blends a colour over a pixel.
void lv_canvas_blend(const lv_canvas *canvas, int x, int y, lv_vec3 colour, double fraction);

// Adds everything within `radius` pixels of a point, a line or a convex polygon to the current shape. It may be off the
// canvas.
void lv_canvas_trace(const lv_canvas *canvas, const lv_vec2 *corners, size_t count, double radius);

// The pixel of a point in terrain space.
lv_vec2 lv_canvas_project(const lv_canvas *canvas, lv_vec3 on_terrain);

// Traces the base of a box that is in the space of an instance's model.
void lv_canvas_trace_base(const lv_canvas *canvas, const lv_instance *instance, lv_aabb box, double radius);

typedef struct lv_fill_style {
    lv_vec3 fill, edge;
    double edge_width; // pixels outside the shapes, up to 2
    double opacity;
} lv_fill_style;

// Fills and outlines the current shape, and clears it.
void lv_canvas_fill(const lv_canvas *canvas, lv_fill_style style);

// Returns the contour interval, in metres.
double lv_map_contour_step(const lv_canvas *canvas);

// The first layer fills every pixel: the terrain's colours, hill-shaded from the north-west, with contours and water.
bool lv_map_draw_terrain(const lv_canvas *canvas, lv_error *err);

// The second layer has roads and buildings at any scale, and trees and objects where they are about a pixel wide.
bool lv_map_draw_features(const lv_canvas *canvas, lv_error *err);
