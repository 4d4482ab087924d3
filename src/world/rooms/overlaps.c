#include "world/rooms/overlaps.h"

#include <stdlib.h>

#define FLUSH 0.01 // metres by which a thing may pass a wall or an opening, and still only stand against it

// A thing's box, less that much.
typedef struct hull {
    lv_transform transform;
    lv_aabb own, bounds; // in that frame, and on the land
} hull;

static hull hull_of(const lv_instance *instance, lv_aabb model_bounds) {
    const lv_aabb box = lv_aabb_transform(model_bounds, LV_IDENTITY, instance->scale);
    const lv_vec3 half = lv_vec3_sub(box.max, lv_aabb_centre(box));
    const lv_aabb own = lv_aabb_grow(
        box, (lv_vec3){-lv_min(FLUSH, half.x / 2), -lv_min(FLUSH, half.y / 2), -lv_min(FLUSH, half.z / 2)});
    return (hull){instance->transform, own, lv_aabb_transform(own, instance->transform, 1)};
}

static bool meets(const hull *h, const lv_room *room, const lv_polygon *polygon) {
    const lv_vec3 centre = lv_transform_to_local(room->instance.transform, lv_aabb_centre(h->bounds));
    return fabs(lv_plane_distance(polygon->plane, centre)) <= lv_aabb_radius(h->own) &&
           lv_polygon_meets_box(polygon, room->instance.transform, h->own, h->transform);
}

static bool is_in(const hull *h, const lv_room *room) {
    if (!lv_aabb_overlaps(h->bounds, room->bounds))
        return false;
    for (size_t i = 0; i < room->shape->polygon_count; i++)
        if (meets(h, room, &room->shape->polygons[i]))
            return true;
    return lv_room_contains(room, lv_aabb_centre(h->bounds));
}

static bool crosses_way_out(const hull *h, const lv_room *room) {
    for (size_t i = 0; i < room->portal_count; i++)
        if (room->portals[i].beyond == LV_NO_ROOM && meets(h, room, room->portals[i].polygon))
            return true;
    return false;
}

static bool is_held_by_any(const lv_interior *interior, const lv_room *home, lv_vec3 point) {
    bool is_held = lv_room_contains(home, point);
    for (size_t i = 0; !is_held && i < home->visible.count; i++)
        is_held = lv_room_contains(&interior->rooms[home->visible.items[i]], point);
    return is_held;
}

bool lv_interior_shuts_in(const lv_interior *interior, const lv_instance *instance, lv_aabb bounds) {
    const lv_room *home = lv_interior_room(interior, instance->room);
    if (home->use == LV_ROOM_OF_DUNGEON || lv_aabb_is_empty(bounds))
        return true;
    const hull h = hull_of(instance, bounds);
    for (int corner = 0; corner < 8; corner++)
        if (!is_held_by_any(interior, home, lv_transform_apply(h.transform, lv_aabb_corner(h.own, corner))))
            return false;
    return !crosses_way_out(&h, home);
}

typedef struct search {
    lv_interior *interior;
    const lv_world *world;
    LV_ARRAY(lv_overlap) found;
    LV_ARRAY(uint16_t) rooms; // of the thing that is being tried
    bool ok;
} search;

// False for one that has no size.
static bool measure(search *s, const lv_instance *instance, hull *h) {
    lv_aabb bounds;
    s->ok &= lv_assets_model_bounds(lv_world_assets(s->world), instance->model, &bounds);
    *h = hull_of(instance, bounds);
    return !lv_aabb_is_empty(bounds);
}

static void try_room(search *s, const hull *h, uint16_t index) {
    for (size_t i = 0; i < s->rooms.count; i++)
        if (s->rooms.items[i] == index)
            return;
    if (index != LV_NO_ROOM && is_in(h, &s->interior->rooms[index]))
        s->ok &= LV_PUSH(&s->rooms, index);
}

// Rooms that cannot see each other may lie through each other, so it goes on only to those that a found one can.
static void spread(search *s, const hull *h, size_t first) {
    s->rooms.count = 0;
    s->ok &= LV_PUSH(&s->rooms, (uint16_t)first);
    for (size_t i = 0; i < s->rooms.count; i++) {
        const lv_room *room = &s->interior->rooms[s->rooms.items[i]];
        for (size_t k = 0; k < room->portal_count; k++)
            try_room(s, h, room->portals[k].beyond);
        for (size_t k = 0; k < room->visible.count; k++)
            try_room(s, h, room->visible.items[k]);
    }
}

static void keep(search *s, lv_overlap overlap) {
    overlap.rooms = (lv_room_list){
        s->rooms.count, lv_arena_copy(&s->interior->arena, s->rooms.items, s->rooms.count, sizeof *s->rooms.items)};
    s->ok = s->ok && overlap.rooms.items && LV_PUSH(&s->found, overlap);
}

// As in the game, it gets outdoors only through an opening, or by standing there outright.
static void try_furniture(search *s, lv_instance *instance, size_t home) {
    hull h;
    if (!measure(s, instance, &h))
        return;
    spread(s, &h, home);
    const lv_room *rooms = s->interior->rooms;
    bool is_outdoors = s->rooms.count == 1 && !lv_aabb_overlaps(h.bounds, rooms[home].bounds);
    for (size_t i = 0; i < s->rooms.count; i++)
        is_outdoors |= crosses_way_out(&h, &rooms[s->rooms.items[i]]);
    is_outdoors &= rooms[home].use == LV_ROOM_OF_BUILDING && !lv_aabb_is_empty(rooms[home].bounds);
    if (is_outdoors)
        s->interior->outdoor_furniture =
            lv_aabb_union(s->interior->outdoor_furniture, lv_aabb_grow(h.bounds, (lv_vec3){FLUSH, FLUSH, FLUSH}));
    instance->overlaps_others = is_outdoors || s->rooms.count > 1;
    if (instance->overlaps_others)
        keep(s, (lv_overlap){*instance, .is_furniture = true, .is_outdoors = is_outdoors});
}

// It gets in only through an opening, or a tree beside a house would grow in its rooms.
static void try_outdoor_object(void *context, const lv_landblock *block, const lv_instance *instance) {
    (void)block;
    search *s = context;
    hull h;
    if (instance->room || !measure(s, instance, &h) ||
        !lv_aabb_overlaps(h.bounds, s->interior->bounds[LV_ROOM_OF_BUILDING]))
        return;
    for (size_t i = 0; i < s->interior->room_count; i++) {
        const lv_room *room = &s->interior->rooms[i];
        if (room->use == LV_ROOM_OF_BUILDING && lv_aabb_overlaps(h.bounds, room->bounds) && crosses_way_out(&h, room)) {
            spread(s, &h, i);
            keep(s, (lv_overlap){*instance, .is_outdoors = true});
            return;
        }
    }
}

static void try_scene_objects(search *s) {
    const lv_instances *instances = &lv_world_contents(s->world)->instances;
    for (const lv_instance *instance = instances->items; instance < instances->items + instances->count; instance++) {
        const lv_room *home = instance->room ? lv_interior_room(s->interior, instance->room) : NULL;
        hull h;
        if (home && measure(s, instance, &h)) {
            spread(s, &h, (size_t)(home - s->interior->rooms));
            keep(s, (lv_overlap){*instance, .is_outdoors = !instance->is_shut_in});
        }
    }
}

bool lv_interior_find_overlaps(lv_interior *interior, const lv_world *world) {
    search s = {.interior = interior, .world = world, .ok = true};
    for (size_t i = 0; i < interior->room_count; i++)
        for (size_t k = 0; k < interior->rooms[i].furniture_count; k++)
            try_furniture(&s, &interior->rooms[i].furniture[k], i);
    if (lv_world_contents(world)->instances.count)
        try_scene_objects(&s);
    const lv_aabb houses = interior->bounds[LV_ROOM_OF_BUILDING];
    lv_error ignored; // which can only be that memory ran out
    if (!lv_aabb_is_empty(houses) &&
        !lv_world_visit(
            world,
            lv_grid_blocks_under(lv_world_grid(world), lv_rect_grow(lv_aabb_rect(houses), lv_world_reach(world).x)),
            LV_KINDS_OF(LV_KIND_OBJECT), try_outdoor_object, &s, &ignored))
        s.ok = false;
    interior->overlaps = lv_arena_copy(&interior->arena, s.found.items, s.found.count, sizeof *s.found.items);
    interior->overlap_count = interior->overlaps ? s.found.count : 0;
    free(s.found.items);
    free(s.rooms.items);
    return s.ok && interior->overlaps;
}
