// Scenery: trees, bushes and rocks. It is not stored, but generated with the game's hash functions from each
// landblock's own terrain and buildings. It is therefore the same whatever else has been loaded, and stands exactly on
// the terrain mesh.
#pragma once

#include "formats/dat/database.h"
#include "world/landblock.h"

// The salt for each random decision about an item.
typedef enum lv_scenery_roll {
    LV_ROLL_CHANCE = 23399,
    LV_ROLL_X = 45773,
    LV_ROLL_Y = 72719,
    LV_ROLL_HEADING = 63127,
    LV_ROLL_SCALE = 32593,
} lv_scenery_roll;

// The game's hashes of terrain vertex (gx, gy). They choose its Scene, the quarter turn of its items' offsets, and the
// random values of one item. They are exported so that the conformance tests can check them against known values.
uint32_t lv_scenery_scene_hash(int gx, int gy);
uint32_t lv_scenery_quadrant_hash(int gx, int gy);
uint32_t lv_scenery_item_hash(int gx, int gy, uint32_t item, lv_scenery_roll salt);

// The id of the Scene at one of a landblock's vertices, or 0.
uint32_t lv_dat_scene_at(const lv_dat_region *region, const lv_dat_landblock *landblock, lv_block block, int vertex);

// Adds the scenery of `block`, whose records are `landblock` and `info`. False when memory ran out.
bool lv_dat_add_scenery(lv_dat_database *database, const lv_dat_landblock *landblock, const lv_dat_landblock_info *info,
                        lv_landblock *block);
