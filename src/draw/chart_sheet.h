// The picture that a chart is drawn on, and the ways of marking it. Pixels count from its top left corner.
#pragma once

#include "base/image.h"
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
