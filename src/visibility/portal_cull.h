// Portal culling: finds the visible rooms by traversing from room to room through the portals that are on screen. Each
// portal narrows the view to its bounding rectangle, so the result may have too many rooms but never too few.
#pragma once

#include "visibility/draw_list.h"

// ---- Projecting a portal (a door, a window or an opening between rooms) into a view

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

// ---- Traversal

typedef struct lv_portal_cull_room {
    lv_rect rect; // the screen rectangle through which the last traversal saw the room
    uint8_t widenings;
    bool is_allowed, is_on_stack, is_found;
} lv_portal_cull_room;

// A zeroed struct is ready for lv_portal_cull_begin. It is kept between frames only to reuse its memory.
typedef struct lv_portal_cull {
    const lv_view *view;
    const lv_interior *interior;
    LV_ARRAY(lv_portal_cull_room) rooms;
    LV_ARRAY(uint16_t) stack;
    LV_ARRAY(uint16_t) found; // the result: the rooms found by all traversals since lv_portal_cull_begin
} lv_portal_cull;

// False when memory ran out.
bool lv_portal_cull_begin(lv_portal_cull *cull, const lv_view *view, const lv_interior *interior);

// Traverses from a room that is seen through `rect`. It enters only the rooms in `allowed`, which is the potentially
// visible set.
void lv_portal_cull_from(lv_portal_cull *cull, uint16_t room, lv_rect rect, lv_room_list allowed);

// One of a room's portals, with the transform with which it is drawn.
lv_placed_portal lv_room_portal(const lv_room *room, const lv_portal *portal);

// The part of the image in which the last traversal saw through one of a room's portals. It may be empty.
lv_rect lv_portal_cull_rect(const lv_portal_cull *cull, uint16_t room, const lv_portal *portal);

void lv_portal_cull_free(lv_portal_cull *cull);
