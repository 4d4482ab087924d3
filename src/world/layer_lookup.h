// Looks up the layer stacks of cells, with a cache that suits runs of nearby cells. Each thread needs its own.
//
//     lv_layer_lookup lookup = {.world = world};
//     const lv_layer_stack *stack = lv_layer_lookup_at(&lookup, gx, gy);
#pragma once

#include "world/world.h"

enum { LV_CACHED_STACKS = 256 };

typedef struct lv_layer_lookup {
    const lv_world *world;

    bool has_block;
    int bx, by;
    uint32_t codes[LV_BLOCK_CELLS];
    struct lv_cached_stack {
        uint32_t code;
        lv_layer_stack stack; // empty until it has been looked up
    } cached[LV_CACHED_STACKS];
} lv_layer_lookup;

// Returns the stack of the cell whose south-west sample is (gx, gy), which must be in the grid. The pointer is valid
// until the next call.
const lv_layer_stack *lv_layer_lookup_at(lv_layer_lookup *lookup, int gx, int gy);
