// The layers of every cell of a world with a ground kit, as the GPU gets them. Each pixel of land looks up its own
// cell, so ground is textured alike on a tile of any level.
#pragma once

#include "image/image.h"
#include "world/world.h"

enum { LV_LAYER_TABLE_WIDTH = 4096 }; // as in shaders/terrain.frag

typedef struct lv_layer_texel {
    uint8_t type, repeats, mask, turns;
} lv_layer_texel;

// The first row is the southernmost. Zero is no map.
typedef struct lv_layer_map {
    lv_mipmaps colours;             // a pixel for each cell: its mean colour, for when it is too far away to show more
    uint32_t *cells;                // as many: where each cell's layers start in the table
    LV_ARRAY(lv_layer_texel) table; // each mix from the top down to its base. A whole number of rows
} lv_layer_map;

// `types` and `masks` hold the mean colour of each of the kit's. The caller frees the map even on failure.
bool lv_layer_map_make(const lv_world *world, const lv_rgba *types, const lv_rgba *masks, lv_layer_map *map,
                       lv_error *err);
void lv_layer_map_free(lv_layer_map *map);
