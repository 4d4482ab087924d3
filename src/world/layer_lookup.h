// Looks up the cells of a world with a ground kit, quickly if each is near the last. One thread at a time.
#pragma once

#include "world/world.h"

enum { LV_CACHED_STACKS = 256 };

// Set `world` and leave the rest zero.
typedef struct lv_layer_lookup {
    const lv_world *world;

    bool has_block;
    int bx, by;
    uint32_t codes[LV_BLOCK_CELLS];
    struct lv_cached_stack {
        uint32_t code;
        lv_layer_stack stack; // with no layers until it is known
    } cached[LV_CACHED_STACKS];
} lv_layer_lookup;

// Of the cell whose south-west sample is (gx, gy), which must be in the grid. Good until the next call.
const lv_layer_stack *lv_layer_lookup_at(lv_layer_lookup *reader, int gx, int gy);
