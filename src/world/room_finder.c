#include "world/room_finder.h"

#include <stdlib.h>

#include "dat/ids.h"

// About 100 MiB. A landblock counts as a room.
enum { MOST_ROOMS_KEPT = 150000 };

#define NEAR_ROOMS 20.0 // metres from a dungeon within which a point that has left it is still between its rooms

typedef struct kept_block {
    bool has_buildings, is_loaded;
    lv_interior interior;
} kept_block;

static void free_block(void *block) {
    lv_interior_free(&((kept_block *)block)->interior);
    free(block);
}

void lv_room_finder_free(lv_room_finder *finder) {
    lv_map_free(&finder->blocks, free_block);
    finder->rooms_kept = 0;
}

void lv_room_finder_trim(lv_room_finder *finder) {
    if (finder->rooms_kept + finder->blocks.count > MOST_ROOMS_KEPT)
        lv_room_finder_free(finder);
}

static kept_block *block_at(lv_room_finder *finder, int bx, int by) {
    const uint64_t key = lv_tile_key((lv_tile){0, bx, by});
    kept_block *kept = lv_map_get(&finder->blocks, key);
    if (kept)
        return kept;
    lv_landblock block;
    lv_error err;
    if (lv_world_landblock(finder->world, bx, by, LV_KINDS_OF(LV_KIND_BUILDING), &block, &err))
        kept = calloc(1, sizeof *kept);
    if (kept && lv_map_put(&finder->blocks, key, kept)) {
        kept->has_buildings = block.things.count > 0;
    } else {
        free(kept);
        kept = NULL;
        finder->out_of_memory = true;
    }
    lv_landblock_free(&block);
    return kept;
}

static const lv_interior *own_interior(lv_room_finder *finder, int bx, int by, bool only_with_buildings) {
    kept_block *kept = block_at(finder, bx, by);
    lv_error err;
    if (kept && !kept->is_loaded && (kept->has_buildings || !only_with_buildings)) {
        kept->is_loaded = true;
        finder->out_of_memory |= !lv_world_interior(finder->world, bx, by, &kept->interior, &err);
        finder->rooms_kept += kept->interior.room_count;
    }
    return kept ? &kept->interior : NULL;
}

static const lv_interior *interior_at(lv_room_finder *finder, int bx, int by, bool only_with_buildings) {
    static const lv_interior none = {0};
    const lv_block_range all = lv_grid_blocks(&lv_world_source(finder->world)->land.grid);
    if (bx < all.first_bx || bx > all.last_bx || by < all.first_by || by > all.last_by)
        return &none;
    const lv_interior *interior = finder->supplier ? finder->supplier(finder->context, bx, by, only_with_buildings)
                                                   : own_interior(finder, bx, by, only_with_buildings);
    return interior ? interior : &none;
}

const lv_interior *lv_room_finder_interior(lv_room_finder *finder, int bx, int by) {
    return interior_at(finder, bx, by, false);
}

const lv_interior *lv_room_finder_interior_of(lv_room_finder *finder, uint32_t room) {
    return lv_room_finder_interior(finder, lv_dat_id_bx(room), lv_dat_id_by(room));
}

static const lv_room *room_holding(const lv_interior *interior, lv_room_use use, lv_vec3 point) {
    if (!interior->room_count || lv_box_distance(interior->bounds[use], point) > 1)
        return NULL;
    for (size_t i = 0; i < interior->room_count; i++)
        if (interior->rooms[i].use == use && lv_room_holds(&interior->rooms[i], point))
            return &interior->rooms[i];
    return NULL;
}

// Rooms can overlap, so those that the point could have moved to come first.
static const lv_room *room_next_to(const lv_interior *interior, const lv_room *last, lv_vec3 point) {
    if (lv_room_holds(last, point))
        return last;
    for (size_t i = 0; i < last->visible.count; i++)
        if (lv_room_holds(&interior->rooms[last->visible.items[i]], point))
            return &interior->rooms[last->visible.items[i]];
    return room_holding(interior, last->use, point);
}

// Goes outwards ring by ring from the landblock under the point.
static const lv_room *search(lv_room_finder *finder, lv_vec3 point, lv_room_use use, double reach) {
    const lv_grid *grid = &lv_world_source(finder->world)->land.grid;
    const lv_block_range under = lv_grid_blocks_under(grid, (lv_rect){lv_vec3_xy(point), lv_vec3_xy(point)});
    const int rings = (int)ceil(reach / (LV_BLOCK_SIDE * grid->cell.x));
    for (int ring = 0; ring <= rings; ring++) {
        for (int dx = -ring; dx <= ring; dx++) {
            for (int dy = -ring; dy <= ring; dy += abs(dx) == ring ? 1 : 2 * ring) {
                const int bx = under.first_bx + dx, by = under.first_by + dy;
                const lv_room *room = room_holding(interior_at(finder, bx, by, use == LV_ROOM_OF_BUILDING), use, point);
                if (room)
                    return room;
            }
        }
    }
    return NULL;
}

bool lv_room_finder_is_in_building(lv_room_finder *finder, lv_vec3 point) {
    return lv_world_has_rooms(finder->world) && search(finder, point, LV_ROOM_OF_BUILDING, 1);
}

static bool is_between_rooms(const lv_interior *interior, const lv_room *last, lv_vec3 point, bool is_underground) {
    const lv_box all = interior->bounds[last->use];
    return !lv_box_is_empty(all) && lv_box_distance(all, point) < NEAR_ROOMS &&
           (is_underground || (last->use == LV_ROOM_OF_DUNGEON && point.z < all.max.z));
}

lv_whereabouts lv_room_finder_locate(lv_room_finder *finder, lv_vec3 point, lv_whereabouts before) {
    if (!lv_world_has_rooms(finder->world))
        return (lv_whereabouts){LV_OUTDOORS};
    const bool is_underground = point.z < lv_world_land_height_or(finder->world, lv_vec3_xy(point), -INFINITY);
    const lv_room *room = NULL;
    if (before.room) {
        const lv_interior *interior = lv_room_finder_interior_of(finder, before.room);
        const lv_room *last = lv_interior_room(interior, before.room);
        room = last ? room_next_to(interior, last, point) : NULL;
        if (last && !room && is_between_rooms(interior, last, point, is_underground))
            return (lv_whereabouts){LV_BETWEEN_ROOMS, last->id};
    }
    const bool may_be_anywhere = is_underground || before.presence == LV_UNKNOWN;
    if (!room)
        room = search(finder, point, LV_ROOM_OF_BUILDING, may_be_anywhere ? LV_ROOM_REACH : 1);
    if (!room && may_be_anywhere)
        room = search(finder, point, LV_ROOM_OF_DUNGEON, LV_ROOM_REACH);
    return room ? (lv_whereabouts){LV_IN_ROOM, room->id} : (lv_whereabouts){LV_OUTDOORS};
}
