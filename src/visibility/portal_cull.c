#include "visibility/portal_cull.h"

#include <stdlib.h>

// Metres. An opening that is so near the eye may be edge on and yet fill the picture, so it narrows nothing.
#define AT_THE_EYE 0.05

// A room's window grows with each new way to it. After so many it becomes the walk's whole, which bounds the work.
enum { MOST_WIDENINGS = 8 };

bool lv_walk_begin(lv_walk *walk, const lv_view *view, const lv_interior *interior) {
    const size_t count = interior->room_count;
    walk->view = view;
    walk->interior = interior;
    walk->rooms.count = walk->waiting.count = walk->found.count = 0;
    if (!LV_RESERVE(&walk->rooms, count) || !LV_RESERVE(&walk->waiting, count) || !LV_RESERVE(&walk->found, count))
        return false;
    while (walk->rooms.count < count)
        walk->rooms.items[walk->rooms.count++] = (lv_walked_room){.window = LV_EMPTY_RECT};
    return true;
}

lv_placed_opening lv_walk_opening(const lv_room *room, const lv_link *link) {
    lv_placed_opening opening = {link->polygon, room->thing.frame};
    opening.frame.origin.z += LV_ROOM_LIFT;
    return opening;
}

static bool is_at_the_eye(const lv_view *view, lv_placed_opening opening, double distance) {
    if (view->is_top || fabs(distance) >= AT_THE_EYE)
        return false;
    const lv_sphere bounds = lv_polygon_bounds(opening.polygon);
    return lv_vec3_distance(lv_frame_local(opening.frame, view->eye), bounds.centre) < bounds.radius + AT_THE_EYE;
}

lv_rect lv_walk_through(const lv_walk *walk, uint16_t room, const lv_link *link) {
    const lv_placed_opening opening = lv_walk_opening(&walk->interior->rooms[room], link);
    const double inside = lv_opening_eye_side(walk->view, opening) * (link->room_is_in_front ? 1 : -1);
    const lv_rect window = walk->rooms.items[room].window;
    if (is_at_the_eye(walk->view, opening, inside))
        return window;
    return inside > -AT_THE_EYE ? lv_rect_overlap(window, lv_opening_window(walk->view, opening)) : LV_EMPTY_RECT;
}

static void reach(lv_walk *walk, uint16_t index, lv_rect window, lv_rect whole) {
    lv_walked_room *room = &walk->rooms.items[index];
    if (!room->is_allowed || lv_rect_is_empty(window) ||
        (lv_rect_holds(room->window, window.min) && lv_rect_holds(room->window, window.max)))
        return;
    room->window = ++room->widenings < MOST_WIDENINGS ? lv_rect_union(room->window, window) : whole;
    if (!room->is_waiting)
        walk->waiting.items[walk->waiting.count++] = index;
    if (!room->is_found)
        walk->found.items[walk->found.count++] = index;
    room->is_waiting = room->is_found = true;
}

static void allow(lv_walk *walk, uint16_t start, lv_room_list others, bool is_allowed) {
    walk->rooms.items[start].is_allowed = is_allowed;
    for (size_t i = 0; i < others.count; i++)
        walk->rooms.items[others.items[i]].is_allowed = is_allowed;
}

void lv_walk_from(lv_walk *walk, uint16_t room, lv_rect window, lv_room_list allowed) {
    for (size_t i = 0; i < walk->found.count; i++)
        walk->rooms.items[walk->found.items[i]] = (lv_walked_room){.window = LV_EMPTY_RECT, .is_found = true};
    allow(walk, room, allowed, true);
    reach(walk, room, window, window);
    while (walk->waiting.count) {
        const uint16_t index = walk->waiting.items[--walk->waiting.count];
        const lv_room *from = &walk->interior->rooms[index];
        walk->rooms.items[index].is_waiting = false;
        for (size_t i = 0; i < from->link_count; i++)
            if (from->links[i].beyond != LV_NO_ROOM)
                reach(walk, from->links[i].beyond, lv_walk_through(walk, index, &from->links[i]), window);
    }
    allow(walk, room, allowed, false);
}

void lv_walk_free(lv_walk *walk) {
    free(walk->rooms.items);
    free(walk->waiting.items);
    free(walk->found.items);
}
