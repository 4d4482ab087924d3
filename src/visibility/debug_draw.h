// Debug drawing: terrain overlays, a slicing plane, and lines drawn over the image.
#pragma once

#include "core/array.h"
#include "image/image.h"

// These values must match shaders/overlays.glsl.
typedef enum lv_overlay {
    LV_OVERLAY_WIREFRAME = 1,
    LV_OVERLAY_GRID = 2,
    LV_OVERLAY_CONTOURS = 4,
    LV_OVERLAY_SLOPE = 8,
    LV_OVERLAY_WALKABLE = 16,
} lv_overlay;

// A line in terrain space. Its width is in pixels, and it is drawn faintly where it is occluded.
typedef struct lv_debug_line {
    lv_vec3 from, to;
    lv_rgba colour;
    float width;
    bool is_on_top; // it is drawn in full even there
} lv_debug_line;

typedef LV_ARRAY(lv_debug_line) lv_debug_lines;

#define LV_DEFAULT_CONTOUR_STEP 10.0

// A zeroed struct draws nothing.
typedef struct lv_debug_draw {
    unsigned overlays;   // a set of lv_overlay
    double contour_step; // metres, or 0 for the default. Every fifth line is bolder
    bool is_sliced;      // whether everything above `slice` is clipped away
    double slice;        // a height in world space
    lv_debug_lines lines;
} lv_debug_draw;

#define LV_HIGHLIGHT ((lv_debug_line){.colour = {255, 200, 40, 255}, .width = 2})

// These use the colour and width of `style`. They return false when memory ran out.
bool lv_debug_lines_add_loop(lv_debug_lines *lines, lv_debug_line style, const lv_vec3 *corners, size_t count);
bool lv_debug_lines_add_box(lv_debug_lines *lines, lv_debug_line style, lv_aabb box, lv_transform transform,
                            double scale);

// Adds a vertical line with a cross at its foot.
bool lv_debug_lines_add_pin(lv_debug_lines *lines, lv_debug_line style, lv_vec3 foot, double height);
