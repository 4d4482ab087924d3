#include "world/rooms/overlaps.h"

#include <stdlib.h>

#define TOLERANCE 0.01 // metres that an instance may extend past a wall or portal without overlapping it

// An instance's oriented bounding box, shrunk by TOLERANCE.
typedef struct oriented_box {
    lv_transform transform;
    lv_aabb local, bounds; // in the space of `transform`, and in terrain space
} oriented_box;

static oriented_box oriented_box_of(const lv_instance *instance, lv_aabb model_bounds) {
    const lv_aabb box = lv_aabb_transform(model_bounds, LV_IDENTITY, instance->scale);
    const lv_vec3 half = lv_vec3_sub(box.max, lv_aabb_centre(box));
    const lv_aabb local = lv_aabb_grow(
        box, (lv_vec3){-lv_min(TOLERANCE, half.x / 2), -lv_min(TOLERANCE, half.y / 2), -lv_min(TOLERANCE, half.z / 2)});
    return (oriented_box){instance->transform, local, lv_aabb_transform(local, instance->transform, 1)};
}

static bool intersects_polygon(const oriented_box *obb, const lv_room *room, const lv_polygon *polygon) {
    const lv_vec3 centre = lv_transform_to_local(room->instance.transform, lv_aabb_centre(obb->bounds));
    return fabs(lv_plane_distance(polygon->plane, centre)) <= lv_aabb_radius(obb->local) &&
           lv_polygon_meets_box(polygon, room->instance.transform, obb->local, obb->transform);
}

static bool intersects_room(const oriented_box *obb, const lv_room *room) {
    if (!lv_aabb_overlaps(obb->bounds, room->bounds))
        return false;
    for (size_t i = 0; i < room->shape->polygon_count; i++)
        if (intersects_polygon(obb, room, &room->shape->polygons[i]))
            return true;
    return lv_room_contains(room, lv_aabb_centre(obb->bounds));
}

static bool crosses_exit(const oriented_box *obb, const lv_room *room) {
    for (size_t i = 0; i < room->portal_count; i++)
        if (room->portals[i].beyond == LV_NO_ROOM && intersects_polygon(obb, room, room->portals[i].polygon))
            return true;
    return false;
}

static bool is_in_visible_rooms(const lv_interior *interior, const lv_room *home, lv_vec3 point) {
    bool is_inside = lv_room_contains(home, point);
    for (size_t i = 0; !is_inside && i < home->visible.count; i++)
        is_inside = lv_room_contains(&interior->rooms[home->visible.items[i]], point);
    return is_inside;
}

bool lv_interior_encloses(const lv_interior *interior, const lv_instance *instance, lv_aabb bounds) {
    const lv_room *home = lv_interior_room(interior, instance->room);
    if (home->use == LV_ROOM_OF_DUNGEON || lv_aabb_is_empty(bounds))
        return true;
    const oriented_box obb = oriented_box_of(instance, bounds);
    for (int corner = 0; corner < 8; corner++)
        if (!is_in_visible_rooms(interior, home, lv_transform_apply(obb.transform, lv_aabb_corner(obb.local, corner))))
            return false;
    return !crosses_exit(&obb, home);
}

typedef struct search {
    lv_interior *interior;
    const lv_world *world;
    LV_ARRAY(lv_overlap) found;
    LV_ARRAY(uint16_t) rooms; // the rooms of the instance that is being checked
    bool ok;
} search;

// False if the instance's model is empty.
static bool find_box(search *s, const lv_instance *instance, oriented_box *obb) {
    lv_aabb bounds;
    s->ok &= lv_assets_model_bounds(lv_world_assets(s->world), instance->model, &bounds);
    *obb = oriented_box_of(instance, bounds);
    return !lv_aabb_is_empty(bounds);
}

static void add_room_if_hit(search *s, const oriented_box *obb, uint16_t index) {
    for (size_t i = 0; i < s->rooms.count; i++)
        if (s->rooms.items[i] == index)
            return;
    if (index != LV_NO_ROOM && intersects_room(obb, &s->interior->rooms[index]))
        s->ok &= LV_PUSH(&s->rooms, index);
}

// A breadth-first search for the rooms that a box is in. Rooms that cannot see each other may occupy the same space, so
// the search follows only portals and visible sets.
static void collect_rooms(search *s, const oriented_box *obb, size_t first) {
    s->rooms.count = 0;
    s->ok &= LV_PUSH(&s->rooms, (uint16_t)first);
    for (size_t i = 0; i < s->rooms.count; i++) {
        const lv_room *room = &s->interior->rooms[s->rooms.items[i]];
        for (size_t k = 0; k < room->portal_count; k++)
            add_room_if_hit(s, obb, room->portals[k].beyond);
        for (size_t k = 0; k < room->visible.count; k++)
            add_room_if_hit(s, obb, room->visible.items[k]);
    }
}

static void add_overlap(search *s, lv_overlap overlap) {
    overlap.rooms = (lv_room_list){
        s->rooms.count, lv_arena_copy(&s->interior->arena, s->rooms.items, s->rooms.count, sizeof *s->rooms.items)};
    s->ok = s->ok && overlap.rooms.items && LV_PUSH(&s->found, overlap);
}

// As in the game, furniture is outdoors only if it crosses an exit portal or stands wholly outside its room.
static void check_furniture(search *s, lv_instance *instance, size_t home) {
    oriented_box obb;
    if (!find_box(s, instance, &obb))
        return;
    collect_rooms(s, &obb, home);
    const lv_room *rooms = s->interior->rooms;
    bool is_outdoors = s->rooms.count == 1 && !lv_aabb_overlaps(obb.bounds, rooms[home].bounds);
    for (size_t i = 0; i < s->rooms.count; i++)
        is_outdoors |= crosses_exit(&obb, &rooms[s->rooms.items[i]]);
    is_outdoors &= rooms[home].use == LV_ROOM_OF_BUILDING && !lv_aabb_is_empty(rooms[home].bounds);
    if (is_outdoors)
        s->interior->outdoor_furniture = lv_aabb_union(
            s->interior->outdoor_furniture, lv_aabb_grow(obb.bounds, (lv_vec3){TOLERANCE, TOLERANCE, TOLERANCE}));
    instance->overlaps_others = is_outdoors || s->rooms.count > 1;
    if (instance->overlaps_others)
        add_overlap(s, (lv_overlap){*instance, .is_furniture = true, .is_outdoors = is_outdoors});
}

// An outdoor object is indoors only if it crosses an exit portal. Otherwise a tree beside a house would grow in its
// rooms.
static void check_outdoor_object(void *context, const lv_landblock *block, const lv_instance *instance) {
    (void)block;
    search *s = context;
    oriented_box obb;
    if (instance->room || !find_box(s, instance, &obb) ||
        !lv_aabb_overlaps(obb.bounds, s->interior->bounds[LV_ROOM_OF_BUILDING]))
        return;
    for (size_t i = 0; i < s->interior->room_count; i++) {
        const lv_room *room = &s->interior->rooms[i];
        if (room->use == LV_ROOM_OF_BUILDING && lv_aabb_overlaps(obb.bounds, room->bounds) &&
            crosses_exit(&obb, room)) {
            collect_rooms(s, &obb, i);
            add_overlap(s, (lv_overlap){*instance, .is_outdoors = true});
            return;
        }
    }
}

static void check_listed_instances(search *s) {
    const lv_instances *instances = &lv_world_contents(s->world)->instances;
    for (const lv_instance *instance = instances->items; instance < instances->items + instances->count; instance++) {
        const lv_room *home = instance->room ? lv_interior_room(s->interior, instance->room) : NULL;
        oriented_box obb;
        if (home && find_box(s, instance, &obb)) {
            collect_rooms(s, &obb, (size_t)(home - s->interior->rooms));
            add_overlap(s, (lv_overlap){*instance, .is_outdoors = !instance->is_enclosed});
        }
    }
}

bool lv_interior_find_overlaps(lv_interior *interior, const lv_world *world) {
    search s = {.interior = interior, .world = world, .ok = true};
    for (size_t i = 0; i < interior->room_count; i++)
        for (size_t k = 0; k < interior->rooms[i].furniture_count; k++)
            check_furniture(&s, &interior->rooms[i].furniture[k], i);
    if (lv_world_contents(world)->instances.count)
        check_listed_instances(&s);
    const lv_aabb building_bounds = interior->bounds[LV_ROOM_OF_BUILDING];
    lv_error ignored; // the only possible error is that memory ran out
    if (!lv_aabb_is_empty(building_bounds) &&
        !lv_world_visit(world,
                        lv_grid_blocks_under(lv_world_grid(world), lv_rect_grow(lv_aabb_rect(building_bounds),
                                                                                lv_world_max_overhang(world).x)),
                        LV_KINDS_OF(LV_KIND_OBJECT) | LV_KINDS_OF(LV_KIND_SPAWN), check_outdoor_object, &s, &ignored))
        s.ok = false;
    interior->overlaps = lv_arena_copy(&interior->arena, s.found.items, s.found.count, sizeof *s.found.items);
    interior->overlap_count = interior->overlaps ? s.found.count : 0;
    free(s.found.items);
    free(s.rooms.items);
    return s.ok && interior->overlaps;
}
