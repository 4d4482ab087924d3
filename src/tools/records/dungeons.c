#include "tools/records/dungeons.h"

enum { GRAIN = 16 }; // landblocks

typedef struct listing {
    const lv_world *world;
    lv_block_range blocks;
    lv_dungeons *dungeons;
} listing;

static bool find_dungeon(void *context, size_t index, lv_bytes *out) {
    const listing *l = context;
    lv_dungeon dungeon = {lv_block_range_at(l->blocks, index)};
    lv_interior interior;
    lv_error err;
    const bool ok = lv_world_interior(l->world, dungeon.block.bx, dungeon.block.by, &interior, &err);
    for (size_t i = 0; i < interior.room_count; i++)
        dungeon.room_count += interior.rooms[i].use == LV_ROOM_OF_DUNGEON;
    if (dungeon.room_count) {
        dungeon.first_room = lv_interior_dungeon(&interior)->id;
        dungeon.name = lv_dungeon_name_of(l->world, &interior);
    }
    lv_interior_free(&interior);
    return ok && (!dungeon.room_count || LV_EMIT(out, &dungeon));
}

static bool add_dungeons(void *context, const void *results, size_t size, lv_error *err) {
    lv_dungeons *dungeons = ((const listing *)context)->dungeons;
    for (const lv_dungeon *dungeon = results, *end = dungeon + size / sizeof *dungeon; dungeon < end; dungeon++)
        if (!LV_PUSH(dungeons, *dungeon))
            return lv_out_of_memory(err);
    return true;
}

bool lv_dungeons_list(const lv_world *world, lv_monitor monitor, lv_dungeons *dungeons, lv_error *err) {
    listing l = {world, lv_grid_blocks(lv_world_grid(world)), dungeons};
    return !lv_world_has_rooms(world) ||
           lv_sweep_run(&(lv_sweep){lv_block_range_count(l.blocks), GRAIN, find_dungeon, add_dungeons, &l, monitor},
                        err);
}
