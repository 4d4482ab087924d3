// A door, window or gap between rooms, as one picture sees it.
#pragma once

#include "visibility/draw_list.h"

// A polygon of a room or a building, and where that is drawn.
typedef struct lv_placed_opening {
    const lv_polygon *polygon;
    lv_frame frame;
} lv_placed_opening;

// Metres by which the eye is in front of it. In a top view, only the sign means anything.
double lv_opening_eye_side(const lv_view *view, lv_placed_opening opening);

// The rectangle round it in the picture, in the units of lv_view.window. Empty if it is all behind the eye.
lv_rect lv_opening_window(const lv_view *view, lv_placed_opening opening);

// Its radius on screen.
double lv_opening_pixels(const lv_view *view, lv_placed_opening opening);

// Appends what is ahead of the eye. False when memory ran out.
bool lv_opening_add_triangles(const lv_view *view, lv_placed_opening opening, lv_triangles *triangles);
