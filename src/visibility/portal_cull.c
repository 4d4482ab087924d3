#include "visibility/portal_cull.h"

#include <stdlib.h>

// Metres. An opening that is so near the eye may be edge on and yet fill the picture, so it narrows nothing.
#define AT_THE_EYE 0.05

// A room's window grows with each new way to it. After so many it becomes the walk's whole, which bounds the work.
enum { MAX_WIDENINGS = 8 };

bool lv_portal_cull_begin(lv_portal_cull *cull, const lv_view *view, const lv_interior *interior) {
    const size_t count = interior->room_count;
    cull->view = view;
    cull->interior = interior;
    cull->rooms.count = cull->waiting.count = cull->found.count = 0;
    if (!LV_RESERVE(&cull->rooms, count) || !LV_RESERVE(&cull->waiting, count) || !LV_RESERVE(&cull->found, count))
        return false;
    while (cull->rooms.count < count)
        cull->rooms.items[cull->rooms.count++] = (lv_portal_cull_room){.window = LV_EMPTY_RECT};
    return true;
}

lv_placed_portal lv_room_portal(const lv_room *room, const lv_portal *portal) {
    lv_placed_portal opening = {portal->polygon, room->instance.transform};
    opening.transform.origin.z += LV_ROOM_LIFT;
    return opening;
}

static bool is_at_the_eye(const lv_view *view, lv_placed_portal portal, double distance) {
    if (view->is_top || fabs(distance) >= AT_THE_EYE)
        return false;
    const lv_sphere bounds = lv_polygon_bounds(portal.polygon);
    return lv_vec3_distance(lv_transform_to_local(portal.transform, view->eye), bounds.centre) <
           bounds.radius + AT_THE_EYE;
}

lv_rect lv_portal_cull_window(const lv_portal_cull *cull, uint16_t room, const lv_portal *portal) {
    const lv_placed_portal opening = lv_room_portal(&cull->interior->rooms[room], portal);
    const double inside = lv_portal_eye_side(cull->view, opening) * (portal->room_is_in_front ? 1 : -1);
    const lv_rect window = cull->rooms.items[room].window;
    if (is_at_the_eye(cull->view, opening, inside))
        return window;
    return inside > -AT_THE_EYE ? lv_rect_intersection(window, lv_portal_window(cull->view, opening)) : LV_EMPTY_RECT;
}

static void reach(lv_portal_cull *cull, uint16_t index, lv_rect window, lv_rect whole) {
    lv_portal_cull_room *room = &cull->rooms.items[index];
    if (!room->is_allowed || lv_rect_is_empty(window) ||
        (lv_rect_contains(room->window, window.min) && lv_rect_contains(room->window, window.max)))
        return;
    room->window = ++room->widenings < MAX_WIDENINGS ? lv_rect_union(room->window, window) : whole;
    if (!room->is_waiting)
        cull->waiting.items[cull->waiting.count++] = index;
    if (!room->is_found)
        cull->found.items[cull->found.count++] = index;
    room->is_waiting = room->is_found = true;
}

static void allow(lv_portal_cull *cull, uint16_t start, lv_room_list others, bool is_allowed) {
    cull->rooms.items[start].is_allowed = is_allowed;
    for (size_t i = 0; i < others.count; i++)
        cull->rooms.items[others.items[i]].is_allowed = is_allowed;
}

void lv_portal_cull_from(lv_portal_cull *cull, uint16_t room, lv_rect window, lv_room_list allowed) {
    for (size_t i = 0; i < cull->found.count; i++)
        cull->rooms.items[cull->found.items[i]] = (lv_portal_cull_room){.window = LV_EMPTY_RECT, .is_found = true};
    allow(cull, room, allowed, true);
    reach(cull, room, window, window);
    while (cull->waiting.count) {
        const uint16_t index = cull->waiting.items[--cull->waiting.count];
        const lv_room *from = &cull->interior->rooms[index];
        cull->rooms.items[index].is_waiting = false;
        for (size_t i = 0; i < from->portal_count; i++)
            if (from->portals[i].beyond != LV_NO_ROOM)
                reach(cull, from->portals[i].beyond, lv_portal_cull_window(cull, index, &from->portals[i]), window);
    }
    allow(cull, room, allowed, false);
}

void lv_portal_cull_free(lv_portal_cull *cull) {
    free(cull->rooms.items);
    free(cull->waiting.items);
    free(cull->found.items);
}
