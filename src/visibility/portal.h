// Projects a portal (a door, a window or an opening between rooms) into a view.
#pragma once

#include "visibility/draw_list.h"

// A portal polygon of a room or a building, and the transform with which it is drawn.
typedef struct lv_placed_portal {
    const lv_polygon *polygon;
    lv_transform transform;
} lv_placed_portal;

// The signed distance in metres of the eye in front of the portal. In a top-down view only the sign is meaningful.
double lv_portal_eye_distance(const lv_view *view, lv_placed_portal portal);

// The portal's bounding rectangle, in normalised device coordinates. Empty if the portal is entirely behind the eye.
lv_rect lv_portal_screen_rect(const lv_view *view, lv_placed_portal portal);

// The portal's radius on screen.
double lv_portal_pixels(const lv_view *view, lv_placed_portal portal);

// Appends the part of the portal that is in front of the eye. False when memory ran out.
bool lv_portal_add_triangles(const lv_view *view, lv_placed_portal portal, lv_triangles *triangles);
