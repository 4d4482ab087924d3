#include "world/rooms/interior.h"

#include <stdlib.h>

// Metres.
#define TOLERANCE 0.0002 // the same as the game's
#define KNEE_HEIGHT 0.3  // a point on a floor is in a room if the point this far above it is
#define BODY_RADIUS 0.48 // of the sphere around a player's legs, which the game uses to find the player's room

// Assigns `use` to a room and all rooms connected to it, except those that have been assigned one already.
// LV_ROOM_OF_DUNGEON counts as unassigned. `stack` has space for every room.
static void flood_fill(lv_interior *interior, size_t from, lv_room_use use, size_t *stack) {
    if (interior->rooms[from].use != LV_ROOM_OF_DUNGEON)
        return;
    size_t top = 0;
    interior->rooms[from].use = use;
    stack[top++] = from;
    while (top) {
        const lv_room *room = &interior->rooms[stack[--top]];
        for (size_t i = 0; i < room->portal_count; i++) {
            const size_t neighbour = room->portals[i].beyond;
            if (neighbour != LV_NO_ROOM && interior->rooms[neighbour].use == LV_ROOM_OF_DUNGEON) {
                interior->rooms[neighbour].use = use;
                stack[top++] = neighbour;
            }
        }
    }
}

bool lv_interior_finish(lv_interior *interior) {
    size_t *stack = malloc((interior->room_count + 1) * sizeof *stack);
    if (!stack)
        return false;
    for (size_t i = 0; i < interior->room_count; i++)
        interior->rooms[i].use = LV_ROOM_OF_DUNGEON;
    for (size_t b = 0; b < interior->building_count; b++)
        for (size_t i = 0; i < interior->buildings[b].count; i++)
            if (interior->buildings[b].items[i].room != LV_NO_ROOM)
                flood_fill(interior, interior->buildings[b].items[i].room, LV_ROOM_OF_BUILDING, stack);
    for (size_t i = 0; i < interior->room_count; i++)
        if (interior->rooms[i].has_daylight)
            flood_fill(interior, i, LV_ROOM_STRAY, stack);
    free(stack);

    interior->outdoor_furniture = LV_EMPTY_AABB;
    for (int use = 0; use < LV_ROOM_USES; use++)
        interior->bounds[use] = LV_EMPTY_AABB;
    for (size_t i = 0; i < interior->room_count; i++) {
        lv_room *room = &interior->rooms[i];
        room->bounds = lv_aabb_transform(room->shape->bounds, room->instance.transform, 1);
        interior->bounds[room->use] = lv_aabb_union(interior->bounds[room->use], room->bounds);
    }
    return true;
}

static int compare_by_room(const void *first, const void *second) {
    const lv_instance *a = first, *b = second;
    return a->room != b->room ? LV_ORDER(a->room, b->room) : LV_ORDER(a->id, b->id);
}

bool lv_interior_add_furniture(lv_interior *interior, lv_instance *pieces, size_t count) {
    lv_sort(pieces, count, sizeof *pieces, compare_by_room);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && pieces[end].room == pieces[first].room)
            end++;
        const lv_room *found = lv_interior_room(interior, pieces[first].room);
        if (!found)
            continue;
        lv_room *room = &interior->rooms[found - interior->rooms];
        lv_instance *all = lv_arena_alloc(&interior->arena, room->furniture_count + end - first, sizeof *all);
        if (!all)
            return false;
        for (size_t i = 0; i < room->furniture_count; i++)
            all[i] = room->furniture[i];
        for (size_t i = first; i < end; i++)
            all[room->furniture_count++] = pieces[i];
        room->furniture = all;
    }
    return true;
}

void lv_interior_free(lv_interior *interior) {
    lv_arena_free(&interior->arena);
    *interior = (lv_interior){0};
}

static int compare_id(const void *id, const void *room) {
    return LV_ORDER(*(const uint32_t *)id, ((const lv_room *)room)->id);
}

const lv_room *lv_interior_room(const lv_interior *interior, uint32_t id) {
    return interior->room_count ? bsearch(&id, interior->rooms, interior->room_count, sizeof(lv_room), compare_id)
                                : NULL;
}

const lv_room *lv_interior_dungeon(const lv_interior *interior) {
    for (size_t i = 0; i < interior->room_count; i++)
        if (interior->rooms[i].use == LV_ROOM_OF_DUNGEON)
            return &interior->rooms[i];
    return NULL;
}

bool lv_room_contains(const lv_room *room, lv_vec3 point) {
    if (lv_aabb_is_empty(room->bounds) || lv_aabb_distance(room->bounds, point) > TOLERANCE)
        return false;
    const lv_room_shape *shape = room->shape;
    const lv_vec3 local = lv_transform_to_local(room->instance.transform, point);
    for (size_t i = 0; i < shape->plane_count; i++)
        if (lv_plane_distance(shape->planes[i], local) < -TOLERANCE)
            return false;
    // The planes enclose a convex volume, which is too large for a concave room.
    bool has_above = false, has_below = false;
    for (size_t i = 0; i < shape->polygon_count; i++) {
        double z;
        if (lv_polygon_height_at(&shape->polygons[i], lv_vec3_xy(local), &z)) {
            has_above |= z >= local.z - TOLERANCE;
            has_below |= z <= local.z + TOLERANCE;
        }
    }
    return shape->is_unseen || (has_above && has_below);
}

bool lv_room_accepts_feet(const lv_room *room, lv_vec3 feet) {
    const lv_vec3 legs = lv_vec3_add(feet, (lv_vec3){0, 0, BODY_RADIUS});
    bool is_inside = !lv_aabb_is_empty(room->bounds) && lv_aabb_distance(room->bounds, legs) <= 2 * BODY_RADIUS;
    for (size_t i = 0; is_inside && i < room->shape->plane_count; i++)
        is_inside = lv_plane_distance(room->shape->planes[i], lv_transform_to_local(room->instance.transform, legs)) >=
                    -BODY_RADIUS;
    return is_inside;
}

bool lv_room_can_stand_at(const lv_room *room, lv_vec3 feet) {
    return lv_room_contains(room, lv_vec3_add(feet, (lv_vec3){0, 0, KNEE_HEIGHT}));
}

lv_vec3 lv_room_standpoint(const lv_room *room) {
    const lv_transform transform = room->instance.transform;
    if (lv_aabb_is_empty(room->bounds) || lv_room_can_stand_at(room, transform.origin))
        return transform.origin;
    lv_sphere widest = {lv_aabb_centre(room->bounds), 0};
    for (size_t i = 0; i < room->shape->polygon_count; i++) {
        const lv_polygon *polygon = &room->shape->polygons[i];
        lv_sphere floor = lv_polygon_bounds(polygon);
        floor.centre = lv_transform_apply(transform, floor.centre);
        if (floor.radius > widest.radius &&
            lv_quat_rotate(transform.rotation, polygon->plane.normal).z >= LV_WALKABLE &&
            lv_room_can_stand_at(room, floor.centre))
            widest = floor;
    }
    return widest.centre;
}
