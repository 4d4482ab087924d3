#include "world/rooms/room_finder.h"

#include <stdlib.h>

#include "world/rooms/overlaps.h"

#define BETWEEN_ROOMS_RANGE 20.0 // metres from a dungeon within which a point that has left it counts as between rooms
#define ANKLE_HEIGHT 0.1         // metres. A point on a floor is in the room that contains the point this far above it

typedef struct cached_block {
    lv_cache_entry entry;
    bool has_buildings, is_loaded, has_overlaps;
    lv_interior interior;
} cached_block;

static void free_block(void *context, int kind, lv_cache_entry *entry) {
    (void)context, (void)kind;
    lv_interior_free(&((cached_block *)entry)->interior);
    free(entry);
}

lv_room_finder lv_room_finder_make(const lv_world *world, lv_budget budget) {
    return (lv_room_finder){.world = world,
                            .blocks = lv_cache_make(free_block, NULL, lv_budget_bytes(budget, LV_BUDGET_ROOMS))};
}

lv_room_finder lv_room_finder_make_supplied(const lv_world *world, lv_room_supplier supplier) {
    return (lv_room_finder){.world = world, .supplier = supplier};
}

void lv_room_finder_free(lv_room_finder *finder) {
    lv_cache_free(&finder->blocks);
}

void lv_room_finder_trim(lv_room_finder *finder) {
    lv_cache_next_frame(&finder->blocks);
}

static uint64_t key_of(int bx, int by) {
    return lv_tile_key((lv_tile){0, bx, by});
}

static void update_size(lv_room_finder *finder, cached_block *cached) {
    lv_cache_resize(&finder->blocks, &cached->entry, sizeof *cached + lv_arena_bytes(&cached->interior.arena));
}

static cached_block *block_at(lv_room_finder *finder, int bx, int by) {
    cached_block *cached = lv_cache_get(&finder->blocks, 0, key_of(bx, by));
    if (cached)
        return cached;
    lv_landblock block;
    lv_error err;
    if (lv_world_landblock(finder->world, bx, by, LV_KINDS_OF(LV_KIND_BUILDING), &block, &err))
        cached = malloc(sizeof *cached);
    if (cached)
        *cached = (cached_block){.entry.bytes = sizeof *cached, .has_buildings = block.instances.count > 0};
    lv_landblock_free(&block);
    if (cached && lv_cache_add(&finder->blocks, 0, key_of(bx, by), &cached->entry))
        return cached;
    finder->out_of_memory = true;
    return NULL;
}

static const lv_interior *load_interior(lv_room_finder *finder, int bx, int by, bool only_with_buildings) {
    cached_block *cached = block_at(finder, bx, by);
    lv_error err;
    if (cached && !cached->is_loaded && (cached->has_buildings || !only_with_buildings)) {
        cached->is_loaded = true;
        finder->out_of_memory |= !lv_world_interior(finder->world, bx, by, &cached->interior, &err);
        update_size(finder, cached);
    }
    return cached ? &cached->interior : NULL;
}

static const lv_interior *interior_at(lv_room_finder *finder, int bx, int by, bool only_with_buildings) {
    static const lv_interior none = {0};
    const lv_block_range all = lv_grid_blocks(lv_world_grid(finder->world));
    if (bx < all.first_bx || bx > all.last_bx || by < all.first_by || by > all.last_by)
        return &none;
    const lv_interior *interior = finder->supplier.interior
                                      ? finder->supplier.interior(finder->supplier.context, bx, by, only_with_buildings)
                                      : load_interior(finder, bx, by, only_with_buildings);
    return interior ? interior : &none;
}

const lv_interior *lv_room_finder_interior(lv_room_finder *finder, int bx, int by) {
    return interior_at(finder, bx, by, false);
}

const lv_interior *lv_room_finder_overlaps(lv_room_finder *finder, int bx, int by) {
    const lv_interior *interior = lv_room_finder_interior(finder, bx, by);
    cached_block *cached = lv_cache_get(&finder->blocks, 0, key_of(bx, by));
    if (cached && interior->room_count && !cached->has_overlaps) {
        cached->has_overlaps = true;
        finder->out_of_memory |= !lv_interior_find_overlaps(&cached->interior, finder->world);
        update_size(finder, cached);
    }
    return interior;
}

const lv_room *lv_room_finder_room(lv_room_finder *finder, uint32_t id) {
    return lv_interior_room(lv_room_finder_interior_of(finder, id), id);
}

const lv_interior *lv_room_finder_interior_of(lv_room_finder *finder, uint32_t room) {
    const lv_block block = lv_world_block_of_room(finder->world, room);
    return lv_room_finder_interior(finder, block.bx, block.by);
}

static const lv_room *room_containing(const lv_interior *interior, lv_room_use use, lv_vec3 point) {
    if (!interior->room_count || lv_aabb_distance(interior->bounds[use], point) > 1)
        return NULL;
    for (size_t i = 0; i < interior->room_count; i++)
        if (interior->rooms[i].use == use && lv_room_contains(&interior->rooms[i], point))
            return &interior->rooms[i];
    return NULL;
}

// Rooms can overlap, so the last room and those visible from it are tried first.
static const lv_room *room_next_to(const lv_interior *interior, const lv_room *last, lv_vec3 point) {
    if (lv_room_contains(last, point))
        return last;
    for (size_t i = 0; i < last->visible.count; i++)
        if (lv_room_contains(&interior->rooms[last->visible.items[i]], point))
            return &interior->rooms[last->visible.items[i]];
    return room_containing(interior, last->use, point);
}

// Searches the landblock under the point and its eight neighbours. These have nearly every room, and need no room
// index.
static const lv_room *search_near(lv_room_finder *finder, lv_vec3 point, lv_room_use use) {
    const lv_grid *grid = lv_world_grid(finder->world);
    const lv_block_range under = lv_grid_blocks_under(grid, (lv_rect){lv_vec3_xy(point), lv_vec3_xy(point)});
    const lv_room *room = NULL;
    for (int i = 0; !room && i < 9; i++) {
        const int bx = under.first_bx + (i / 3 + 1) % 3 - 1, by = under.first_by + (i + 1) % 3 - 1;
        room = room_containing(interior_at(finder, bx, by, use == LV_ROOM_OF_BUILDING), use, point);
    }
    return room;
}

static const lv_room *search_everywhere(lv_room_finder *finder, lv_vec3 point) {
    const lv_room_supplier *supplier = &finder->supplier;
    const lv_room_index *index =
        supplier->index ? supplier->index(supplier->context) : lv_world_room_index(finder->world);
    lv_room_blocks blocks = {0};
    finder->out_of_memory |= index ? !lv_room_index_find(index, (lv_aabb){point, point}, &blocks) : !supplier->index;
    const lv_room *room = NULL;
    for (size_t i = 0; !room && i < blocks.count; i++) {
        const lv_interior *interior = interior_at(finder, blocks.items[i].bx, blocks.items[i].by, false);
        room = room_containing(interior, LV_ROOM_OF_BUILDING, point);
        room = room ? room : room_containing(interior, LV_ROOM_OF_DUNGEON, point);
    }
    free(blocks.items);
    return room;
}

bool lv_room_finder_is_in_building(lv_room_finder *finder, lv_vec3 point) {
    return lv_world_has_rooms(finder->world) && search_near(finder, point, LV_ROOM_OF_BUILDING);
}

static bool is_between_rooms(const lv_interior *interior, const lv_room *last, lv_vec3 point, bool is_underground) {
    const lv_aabb all = interior->bounds[last->use];
    return !lv_aabb_is_empty(all) && lv_aabb_distance(all, point) < BETWEEN_ROOMS_RANGE &&
           (is_underground || (last->use == LV_ROOM_OF_DUNGEON && point.z < all.max.z));
}

lv_room_location lv_room_finder_locate(lv_room_finder *finder, lv_vec3 point, lv_room_location previous) {
    if (!lv_world_has_rooms(finder->world))
        return (lv_room_location){LV_OUTDOORS};
    const bool is_underground = point.z < lv_world_terrain_height_or(finder->world, lv_vec3_xy(point), -INFINITY);
    const lv_room *room = NULL;
    if (previous.room) {
        const lv_interior *interior = lv_room_finder_interior_of(finder, previous.room);
        const lv_room *last = lv_interior_room(interior, previous.room);
        room = last ? room_next_to(interior, last, point) : NULL;
        if (last && !room && is_between_rooms(interior, last, point, is_underground))
            return (lv_room_location){LV_BETWEEN_ROOMS, last->id};
    }
    const bool may_be_anywhere = is_underground || previous.state == LV_UNKNOWN;
    if (!room)
        room = search_near(finder, point, LV_ROOM_OF_BUILDING);
    if (!room && may_be_anywhere)
        room = search_near(finder, point, LV_ROOM_OF_DUNGEON);
    if (!room && may_be_anywhere)
        room = search_everywhere(finder, point);
    return room ? (lv_room_location){LV_IN_ROOM, room->id} : (lv_room_location){LV_OUTDOORS};
}

uint32_t lv_room_finder_room_under(lv_room_finder *finder, lv_vec3 feet, lv_room_location previous) {
    const lv_room_location location =
        lv_room_finder_locate(finder, lv_vec3_add(feet, (lv_vec3){0, 0, ANKLE_HEIGHT}), previous);
    return location.state == LV_IN_ROOM ? location.room : 0;
}
