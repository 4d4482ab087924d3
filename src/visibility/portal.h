// A door, window or gap between rooms, as one picture sees it.
#pragma once

#include "visibility/draw_list.h"

// A polygon of a room or a building, and where that is drawn.
typedef struct lv_placed_portal {
    const lv_polygon *polygon;
    lv_transform transform;
} lv_placed_portal;

// Metres by which the eye is in front of it. In a top view, only the sign means anything.
double lv_portal_eye_side(const lv_view *view, lv_placed_portal portal);

// The rectangle round it in the picture, in the units of lv_view.window. Empty if it is all behind the eye.
lv_rect lv_portal_window(const lv_view *view, lv_placed_portal portal);

// Its radius on screen.
double lv_portal_pixels(const lv_view *view, lv_placed_portal portal);

// Appends what is ahead of the eye. False when memory ran out.
bool lv_portal_add_triangles(const lv_view *view, lv_placed_portal portal, lv_triangles *triangles);
