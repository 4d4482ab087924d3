// The picture that a chart is drawn on, and the ways of marking it. Pixels count from its top left corner.
#pragma once

#include "image/image.h"
#include "world/world.h"

typedef struct lv_canvas {
    lv_world *world;
    lv_rect region;
    lv_vec2 pixel; // metres across one, and down it
    lv_image image;
    uint8_t *nearness; // of each pixel to the shapes that have been traced; 0 is far
} lv_canvas;

#define LV_PAPER_RGB 0.96, 0.95, 0.91
#define LV_PAPER ((lv_vec3){LV_PAPER_RGB})

// From a point of the world to the sheet, and back.
static inline lv_vec2 lv_canvas_place(const lv_canvas *canvas, lv_vec2 point) {
    return (lv_vec2){(point.x - canvas->region.min.x) / canvas->pixel.x,
                     (canvas->region.max.y - point.y) / canvas->pixel.y};
}

static inline lv_vec2 lv_canvas_point(const lv_canvas *canvas, lv_vec2 place) {
    return (lv_vec2){canvas->region.min.x + place.x * canvas->pixel.x,
                     canvas->region.max.y - place.y * canvas->pixel.y};
}

// Metres across a pixel, the longer way.
static inline double lv_canvas_scale(const lv_canvas *canvas) {
    return lv_max(canvas->pixel.x, canvas->pixel.y);
}

// The greatest of ... 0.5, 1, 2, 5, 10, 20 ... that is no more than `max`.
double lv_round_number(double max);

// Lays a share of a colour over a pixel.
void lv_canvas_tint(const lv_canvas *canvas, int x, int y, lv_vec3 colour, double fraction);

// Traces all that is within `radius` pixels of a point, a line or a convex polygon. It may be off the sheet.
void lv_canvas_trace(const lv_canvas *canvas, const lv_vec2 *corners, size_t count, double radius);

typedef struct lv_fill_style {
    lv_vec3 fill, edge;
    double edge_width; // pixels outside the shapes, up to 2
    double opacity;
} lv_fill_style;

// Inks all that has been traced as one shape, and forgets it.
void lv_canvas_fill(const lv_canvas *canvas, lv_fill_style style);

// The first layer of a chart: the land in its colours, hill-shaded from the north-west, with contours and water.

// Metres between contours.
double lv_map_contour_step(const lv_canvas *canvas);

// Colours every pixel.
bool lv_map_draw_terrain(const lv_canvas *canvas, lv_error *err);

// What a chart shows on the land: roads, trees, objects and buildings.

// Roads and buildings show at any scale, and the others only where they would be about a pixel wide.
bool lv_map_draw_features(const lv_canvas *canvas, lv_error *err);

// The lettering of a chart: its scale bar, and the names of places.

// Names are placed in the world's order, each beside its dot. One that cannot be whole on the sheet and clear of all
// before it is left out.
bool lv_map_draw_labels(const lv_canvas *canvas, lv_log log, lv_error *err);
