#include "world/rooms/room_group.h"

#include <stdlib.h>

static bool load(const lv_world *world, lv_block block, lv_room_group *group, lv_error *err) {
    const lv_block_range all = lv_grid_blocks(lv_world_grid(world));
    *group = (lv_room_group){.block = block, .bounds = LV_EMPTY_AABB};
    return block.bx < all.first_bx || block.bx > all.last_bx || block.by < all.first_by || block.by > all.last_by ||
           lv_world_interior(world, block.bx, block.by, &group->interior, err);
}

static bool add_room(lv_room_group *group, size_t index, lv_hashmap *added) {
    if (index == LV_NO_ROOM || lv_hashmap_get(added, index))
        return true;
    const lv_room *room = &group->interior.rooms[index];
    group->use = room->use;
    group->bounds = lv_aabb_union(group->bounds, room->bounds);
    return lv_hashmap_add_key(added, index) && LV_PUSH(&group->rooms, room);
}

static int compare_rooms(const void *a, const void *b) {
    return LV_ORDER((*(const lv_room *const *)a)->id, (*(const lv_room *const *)b)->id);
}

// Replaces the group's rooms with those that can be reached from some doorways.
static bool take_reachable(lv_room_group *group, lv_doorways doorways, lv_error *err) {
    lv_hashmap added = {0};
    bool ok = true;
    group->rooms.count = 0;
    group->bounds = LV_EMPTY_AABB;
    for (size_t i = 0; ok && i < doorways.count; i++)
        ok = add_room(group, doorways.items[i].room, &added);
    for (size_t i = 0; ok && i < group->rooms.count; i++)
        for (size_t k = 0; ok && k < group->rooms.items[i]->portal_count; k++)
            ok = add_room(group, group->rooms.items[i]->portals[k].beyond, &added);
    lv_hashmap_free(&added, NULL);
    lv_sort(group->rooms.items, group->rooms.count, LV_ITEM_SIZE(&group->rooms), compare_rooms);
    return ok || lv_out_of_memory(err);
}

static bool take_dungeon(lv_room_group *group, lv_error *err) {
    group->use = LV_ROOM_OF_DUNGEON;
    group->bounds = group->interior.bounds[LV_ROOM_OF_DUNGEON];
    for (size_t i = 0; i < group->interior.room_count; i++)
        if (group->interior.rooms[i].use == LV_ROOM_OF_DUNGEON && !LV_PUSH(&group->rooms, &group->interior.rooms[i]))
            return lv_out_of_memory(err);
    return true;
}

static bool has_room(const lv_room_group *group, const lv_room *room) {
    return group->rooms.count &&
           bsearch(&room, group->rooms.items, group->rooms.count, LV_ITEM_SIZE(&group->rooms), compare_rooms);
}

bool lv_room_group_of_room(const lv_world *world, uint32_t id, lv_room_group *group, lv_error *err) {
    if (!load(world, lv_world_block_of_room(world, id), group, err))
        return false;
    const lv_interior *interior = &group->interior;
    const lv_room *room = lv_interior_room(interior, id);
    if (!room)
        return LV_FAIL(err, LV_ERROR_MISSING, "room 0x%08X is not in the file", id);
    if (room->use == LV_ROOM_OF_DUNGEON)
        return take_dungeon(group, err);
    for (; room->use == LV_ROOM_OF_BUILDING && group->building < interior->building_count; group->building++) {
        if (!take_reachable(group, interior->buildings[group->building], err))
            return false;
        if (has_room(group, room))
            return true;
    }
    const bool ok =
        take_reachable(group, (lv_doorways){1, &(lv_doorway){.room = (uint16_t)(room - interior->rooms)}}, err);
    group->use = LV_ROOM_STRAY;
    return ok;
}

bool lv_room_group_of_dungeon(const lv_world *world, lv_block block, lv_room_group *group, lv_error *err) {
    return load(world, block, group, err) && take_dungeon(group, err) &&
           (group->rooms.count ||
            LV_FAIL(err, LV_ERROR_MISSING, "landblock %s has no dungeon; `landview list WORLD dungeons` lists them",
                    lv_world_terrain(world)->notation->block_id(block).text));
}

bool lv_room_group_of_building(const lv_world *world, lv_block block, uint32_t building, lv_room_group *group,
                               lv_error *err) {
    const bool ok = load(world, block, group, err) && (building >= group->interior.building_count ||
                                                       take_reachable(group, group->interior.buildings[building], err));
    group->use = LV_ROOM_OF_BUILDING;
    group->building = building;
    return ok;
}

void lv_room_group_free(lv_room_group *group) {
    lv_interior_free(&group->interior);
    free(group->rooms.items);
    *group = (lv_room_group){0};
}
