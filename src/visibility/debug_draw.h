// What is drawn over a picture to explain it.
#pragma once

#include "core/array.h"
#include "image/image.h"

// The numbers are those of shaders/overlays.glsl.
typedef enum lv_overlay {
    LV_OVERLAY_WIREFRAME = 1,
    LV_OVERLAY_GRID = 2,
    LV_OVERLAY_CONTOURS = 4,
    LV_OVERLAY_SLOPE = 8,
    LV_OVERLAY_WALKABLE = 16,
} lv_overlay;

// A line on the land. It keeps its width in pixels, and is faint where something hides it.
typedef struct lv_debug_line {
    lv_vec3 from, to;
    lv_rgba colour;
    float width;
} lv_debug_line;

typedef LV_ARRAY(lv_debug_line) lv_debug_lines;

#define LV_DEFAULT_CONTOUR_STEP 10.0

// Zero is none.
typedef struct lv_debug_draw {
    unsigned overlays;    // a set of lv_overlay
    double contour_step;  // metres; zero for the usual. Every fifth line is bolder
    bool is_sliced;       // nothing is drawn above
    double slice;         // this height in the world
    lv_debug_lines lines; // the caller's
} lv_debug_draw;

#define LV_HIGHLIGHT ((lv_debug_line){.colour = {255, 200, 40, 255}, .width = 2})

// These take the colour and width of `style`. False when memory ran out.
bool lv_debug_lines_add_loop(lv_debug_lines *lines, lv_debug_line style, const lv_vec3 *corners, size_t count);
bool lv_debug_lines_add_box(lv_debug_lines *lines, lv_debug_line style, lv_aabb box, lv_transform transform,
                            double scale);

// An upright line with a cross at its foot.
bool lv_debug_lines_add_pin(lv_debug_lines *lines, lv_debug_line style, lv_vec3 foot, double height);
