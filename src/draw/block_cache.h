// The landblocks that recent frames have needed, with the bounds of what stands on them. One thread at a time.
#pragma once

#include "base/map.h"
#include "world/world.h"

typedef struct lv_thing_extent {
    const lv_model *model;
    lv_box bounds; // on the land; empty for a model with nothing to draw
    double radius;
} lv_thing_extent;

lv_thing_extent lv_thing_extent_of(const lv_thing *thing, const lv_model *model);

typedef struct lv_cached_block {
    lv_landblock block;
    lv_box bounds; // of all its things
    bool has_scenery;
    uint64_t last_frame;
    lv_thing_extent extents[]; // one for each thing
} lv_cached_block;

// Set `world` and leave the rest zero.
typedef struct lv_block_cache {
    lv_world *world;
    lv_map blocks;
    uint64_t frame;
    size_t weight, weight_this_frame; // of all that it holds, and of what this frame has asked for
} lv_block_cache;

// May drop any landblock that the last frame did not use.
void lv_block_cache_next_frame(lv_block_cache *cache);

// Ask at most once a frame for each. It is good until the next, and may have scenery that was not asked for.
// NULL when memory ran out.
const lv_cached_block *lv_block_cache_get(lv_block_cache *cache, int bx, int by, bool with_scenery);

void lv_block_cache_free(lv_block_cache *cache);
