// Trees, bushes and rocks. They are not stored: each landblock derives its own, by the game's hashes, from its own
// bytes and buildings. So they stand in the same places whatever else has been loaded, and on the very mesh.
#pragma once

#include "formats/dat/database.h"
#include "world/landblock.h"

// What a hash is for. Each has a salt of its own.
typedef enum lv_scenery_roll {
    LV_ROLL_CHANCE = 23399,
    LV_ROLL_X = 45773,
    LV_ROLL_Y = 72719,
    LV_ROLL_HEADING = 63127,
    LV_ROLL_SCALE = 32593,
} lv_scenery_roll;

// The hashes of vertex (gx, gy): which Scene it has, which way its offsets are turned, and those of one of the items.
uint32_t lv_scenery_scene_hash(int gx, int gy);
uint32_t lv_scenery_quadrant_hash(int gx, int gy);
uint32_t lv_scenery_item_hash(int gx, int gy, uint32_t item, lv_scenery_roll roll);

// `bytes` and `info` are those of `block`. False when memory ran out.
bool lv_dat_add_scenery(lv_dat_database *database, const lv_dat_landblock *bytes, const lv_dat_landblock_info *info,
                        lv_landblock *block);
