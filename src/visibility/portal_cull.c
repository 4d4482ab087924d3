#include "visibility/portal_cull.h"

#include <stdlib.h>

// Metres. This is much nearer than the near plane, so that a portal still counts while the eye passes through it.
#define CLIP_DISTANCE 1e-4

enum { MAX_CORNERS = 256 }; // a dat polygon has up to 255, and clipping may add one

typedef struct clipped_polygon {
    size_t count;
    lv_vec3 corners[MAX_CORNERS]; // in terrain space
} clipped_polygon;

static void clip_to_front(const lv_view *view, lv_placed_portal portal, clipped_polygon *ahead) {
    lv_vec3 placed[MAX_CORNERS];
    size_t count = 0;
    for (; count < portal.polygon->count && count < MAX_CORNERS; count++)
        placed[count] = lv_transform_apply(portal.transform, portal.polygon->corners[count]);
    const lv_plane near = view->is_top
                              ? (lv_plane){.offset = 1}
                              : (lv_plane){view->forward, -lv_vec3_dot(view->forward, view->eye) - CLIP_DISTANCE};
    ahead->count = lv_polygon_clip(placed, count, near, ahead->corners, MAX_CORNERS);
}

double lv_portal_eye_distance(const lv_view *view, lv_placed_portal portal) {
    const lv_plane plane = portal.polygon->plane;
    return view->is_top ? -lv_vec3_dot(lv_quat_rotate(portal.transform.rotation, plane.normal), view->forward)
                        : lv_plane_distance(plane, lv_transform_to_local(portal.transform, view->eye));
}

lv_rect lv_portal_screen_rect(const lv_view *view, lv_placed_portal portal) {
    clipped_polygon ahead;
    clip_to_front(view, portal, &ahead);
    lv_rect rect = LV_EMPTY_RECT;
    for (size_t i = 0; i < ahead.count; i++) {
        const lv_vec2 at = lv_view_project(view, ahead.corners[i]);
        rect = lv_rect_union(rect, (lv_rect){at, at});
    }
    return rect;
}

double lv_portal_pixels(const lv_view *view, lv_placed_portal portal) {
    const lv_sphere bounds = lv_polygon_bounds(portal.polygon);
    return bounds.radius /
           lv_view_pixel_size(view, lv_vec3_distance(view->eye, lv_transform_apply(portal.transform, bounds.centre)));
}

bool lv_portal_add_triangles(const lv_view *view, lv_placed_portal portal, lv_triangles *triangles) {
    clipped_polygon ahead;
    clip_to_front(view, portal, &ahead);
    for (size_t i = 2; i < ahead.count; i++) {
        if (!LV_RESERVE(triangles, 3))
            return false;
        triangles->items[triangles->count++] = ahead.corners[0];
        triangles->items[triangles->count++] = ahead.corners[i - 1];
        triangles->items[triangles->count++] = ahead.corners[i];
    }
    return true;
}

// Metres. A portal this close to the eye may be edge-on and still fill the image, so it does not narrow the view.
#define NEAR_EYE_DISTANCE 0.05

// A room's rectangle grows with each new path to the room. After this many times it becomes the whole rectangle that
// the traversal started with, which bounds the work.
enum { MAX_WIDENINGS = 8 };

bool lv_portal_cull_begin(lv_portal_cull *cull, const lv_view *view, const lv_interior *interior) {
    const size_t count = interior->room_count;
    cull->view = view;
    cull->interior = interior;
    cull->rooms.count = cull->stack.count = cull->found.count = 0;
    if (!LV_RESERVE(&cull->rooms, count) || !LV_RESERVE(&cull->stack, count) || !LV_RESERVE(&cull->found, count))
        return false;
    while (cull->rooms.count < count)
        cull->rooms.items[cull->rooms.count++] = (lv_portal_cull_room){.rect = LV_EMPTY_RECT};
    return true;
}

lv_placed_portal lv_room_portal(const lv_room *room, const lv_portal *portal) {
    lv_placed_portal placed = {portal->polygon, room->instance.transform};
    placed.transform.origin.z += LV_ROOM_LIFT;
    return placed;
}

static bool is_at_the_eye(const lv_view *view, lv_placed_portal portal, double distance) {
    if (view->is_top || fabs(distance) >= NEAR_EYE_DISTANCE)
        return false;
    const lv_sphere bounds = lv_polygon_bounds(portal.polygon);
    return lv_vec3_distance(lv_transform_to_local(portal.transform, view->eye), bounds.centre) <
           bounds.radius + NEAR_EYE_DISTANCE;
}

lv_rect lv_portal_cull_rect(const lv_portal_cull *cull, uint16_t room, const lv_portal *portal) {
    const lv_placed_portal placed = lv_room_portal(&cull->interior->rooms[room], portal);
    const double inside = lv_portal_eye_distance(cull->view, placed) * (portal->room_is_in_front ? 1 : -1);
    const lv_rect rect = cull->rooms.items[room].rect;
    if (is_at_the_eye(cull->view, placed, inside))
        return rect;
    return inside > -NEAR_EYE_DISTANCE ? lv_rect_intersection(rect, lv_portal_screen_rect(cull->view, placed))
                                       : LV_EMPTY_RECT;
}

// Records that a room is visible through `rect`, and queues the room if that shows more of it than before.
static void visit_room(lv_portal_cull *cull, uint16_t index, lv_rect rect, lv_rect whole) {
    lv_portal_cull_room *room = &cull->rooms.items[index];
    if (!room->is_allowed || lv_rect_is_empty(rect) ||
        (lv_rect_contains(room->rect, rect.min) && lv_rect_contains(room->rect, rect.max)))
        return;
    room->rect = ++room->widenings < MAX_WIDENINGS ? lv_rect_union(room->rect, rect) : whole;
    if (!room->is_on_stack)
        cull->stack.items[cull->stack.count++] = index;
    if (!room->is_found)
        cull->found.items[cull->found.count++] = index;
    room->is_on_stack = room->is_found = true;
}

static void set_allowed(lv_portal_cull *cull, uint16_t start, lv_room_list others, bool is_allowed) {
    cull->rooms.items[start].is_allowed = is_allowed;
    for (size_t i = 0; i < others.count; i++)
        cull->rooms.items[others.items[i]].is_allowed = is_allowed;
}

void lv_portal_cull_from(lv_portal_cull *cull, uint16_t room, lv_rect rect, lv_room_list allowed) {
    for (size_t i = 0; i < cull->found.count; i++)
        cull->rooms.items[cull->found.items[i]] = (lv_portal_cull_room){.rect = LV_EMPTY_RECT, .is_found = true};
    set_allowed(cull, room, allowed, true);
    visit_room(cull, room, rect, rect);
    while (cull->stack.count) {
        const uint16_t index = cull->stack.items[--cull->stack.count];
        const lv_room *from = &cull->interior->rooms[index];
        cull->rooms.items[index].is_on_stack = false;
        for (size_t i = 0; i < from->portal_count; i++)
            if (from->portals[i].beyond != LV_NO_ROOM)
                visit_room(cull, from->portals[i].beyond, lv_portal_cull_rect(cull, index, &from->portals[i]), rect);
    }
    set_allowed(cull, room, allowed, false);
}

void lv_portal_cull_free(lv_portal_cull *cull) {
    free(cull->rooms.items);
    free(cull->stack.items);
    free(cull->found.items);
}
