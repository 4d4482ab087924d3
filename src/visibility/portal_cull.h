// Finds the rooms that can be seen, by going from room to room through the openings that are in the picture. Each
// opening narrows the view to the rectangle round it, so the walk may find too many rooms but never too few.
#pragma once

#include "visibility/portal.h"

typedef struct lv_portal_cull_room {
    lv_rect window; // through which the last walk saw it
    uint8_t widenings;
    bool is_allowed, is_waiting, is_found;
} lv_portal_cull_room;

// Zero is ready for lv_portal_cull_begin. It is kept from frame to frame only for its memory.
typedef struct lv_portal_cull {
    const lv_view *view;
    const lv_interior *interior;
    LV_ARRAY(lv_portal_cull_room) rooms;
    LV_ARRAY(uint16_t) waiting;
    LV_ARRAY(uint16_t) found; // the result, by all walks since the beginning
} lv_portal_cull;

// False when memory ran out.
bool lv_portal_cull_begin(lv_portal_cull *cull, const lv_view *view, const lv_interior *interior);

// Walks from a room that is seen through `window`, to no others than `allowed`.
void lv_portal_cull_from(lv_portal_cull *cull, uint16_t room, lv_rect window, lv_room_list allowed);

// One of a room's links, where it is drawn.
lv_placed_portal lv_room_portal(const lv_room *room, const lv_portal *portal);

// The part of the picture in which the last walk saw through a link of a room. It may be empty.
lv_rect lv_portal_cull_window(const lv_portal_cull *cull, uint16_t room, const lv_portal *portal);

void lv_portal_cull_free(lv_portal_cull *cull);
