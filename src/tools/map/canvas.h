// The picture that a chart is drawn on, and the ways of marking it. Pixels count from its top left corner.
#pragma once

#include "image/image.h"
#include "world/world.h"

typedef struct lv_sheet {
    lv_world *world;
    lv_rect region;
    lv_vec2 pixel; // metres across one, and down it
    lv_image image;
    uint8_t *nearness; // of each pixel to the shapes that have been traced; 0 is far
} lv_sheet;

#define LV_PAPER ((lv_vec3){0.96, 0.95, 0.91})

// From a point of the world to the sheet, and back.
static inline lv_vec2 lv_sheet_place(const lv_sheet *sheet, lv_vec2 point) {
    return (lv_vec2){(point.x - sheet->region.min.x) / sheet->pixel.x,
                     (sheet->region.max.y - point.y) / sheet->pixel.y};
}

static inline lv_vec2 lv_sheet_point(const lv_sheet *sheet, lv_vec2 place) {
    return (lv_vec2){sheet->region.min.x + place.x * sheet->pixel.x, sheet->region.max.y - place.y * sheet->pixel.y};
}

// Metres across a pixel, the longer way.
static inline double lv_sheet_scale(const lv_sheet *sheet) {
    return lv_max(sheet->pixel.x, sheet->pixel.y);
}

// The greatest of ... 0.5, 1, 2, 5, 10, 20 ... that is no more than `most`.
double lv_round_number(double most);

// Lays a share of a colour over a pixel.
void lv_sheet_tint(const lv_sheet *sheet, int x, int y, lv_vec3 colour, double share);

// Traces all that is within `radius` pixels of a point, a line or a convex polygon. It may be off the sheet.
void lv_sheet_trace(const lv_sheet *sheet, const lv_vec2 *corners, size_t count, double radius);

typedef struct lv_ink {
    lv_vec3 fill, edge;
    double edge_width; // pixels outside the shapes, up to 2
    double opacity;
} lv_ink;

// Inks all that has been traced as one shape, and forgets it.
void lv_sheet_ink(const lv_sheet *sheet, lv_ink ink);

// The first layer of a chart: the land in its colours, hill-shaded from the north-west, with contours and water.

// Metres between contours.
double lv_chart_contour_step(const lv_sheet *sheet);

// Colours every pixel.
bool lv_chart_land(const lv_sheet *sheet, lv_error *err);

// What a chart shows on the land: roads, trees, objects and buildings.

// Roads and buildings show at any scale, and the others only where they would be about a pixel wide.
bool lv_chart_features(const lv_sheet *sheet, lv_error *err);

// The lettering of a chart: its scale bar, and the names of places.

// Names are placed in the world's order, each beside its dot. One that cannot be whole on the sheet and clear of all
// before it is left out.
bool lv_chart_labels(const lv_sheet *sheet, lv_log log, lv_error *err);
