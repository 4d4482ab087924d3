// The layer stack of every cell of a terrain with a layer set, in the form that the GPU reads. Each pixel looks up its
// own cell, so the ground has the same texture at every LOD.
#pragma once

#include "image/image.h"
#include "world/world.h"

enum { LV_LAYER_TABLE_WIDTH = 4096 }; // as in shaders/terrain_layers.glsl

typedef struct lv_layer_texel {
    uint8_t type, repeats, mask, turns;
} lv_layer_texel;

// The first row is the southernmost.
typedef struct lv_layer_map {
    lv_mipmaps colours;             // the mean colour of each cell, for when it is too far away to show more
    uint32_t *cells;                // for each cell, where its layers start in the table
    LV_ARRAY(lv_layer_texel) table; // each distinct stack, from the top down, padded to whole rows
} lv_layer_map;

// `types` and `masks` hold the mean colour of each image of the layer set. The caller frees the map even on failure.
bool lv_layer_map_make(const lv_world *world, lv_block_range blocks, const lv_rgba *types, const lv_rgba *masks,
                       lv_layer_map *map, lv_error *err);
void lv_layer_map_free(lv_layer_map *map);
