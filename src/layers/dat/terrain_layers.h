// Which textures and masks make up each cell of a dat world.
#pragma once

#include "formats/dat/region.h"
#include "world/terrain_layers.h"

typedef struct lv_dat_terrain_layers {
    lv_terrain_type types[LV_DAT_TERRAIN_TEXTURES];
    lv_texture_id masks[LV_MAX_TERRAIN_MASKS];
    uint32_t corners[LV_MAX_TERRAIN_MASKS]; // that each covers as it is stored
    int first[LV_DAT_MASK_USES + 1];        // the masks of a use run from its entry to the next
} lv_dat_terrain_layers;

// What the Region lacks is made up: plain colours, and soft masks. Of each use, the first 85 masks are taken.
void lv_dat_terrain_layers_of(const lv_dat_region *region, lv_dat_terrain_layers *grounds);

// The game's "pal code": the terrain types and roads at a cell's corners. Nothing else decides how the cell looks.
uint32_t lv_dat_pal_code(const lv_dat_landblock *block, int cx, int cy);
void lv_dat_pal_codes(const lv_dat_landblock *block, uint32_t codes[LV_BLOCK_CELLS]); // by cy * 8 + cx

lv_layer_stack lv_dat_layer_stack(const lv_dat_terrain_layers *grounds, uint32_t code);

// Whether a point, in metres from the south-west corner of the cell with this code, is on a road.
bool lv_dat_is_on_road(uint32_t code, lv_vec2 point);

// Metres by which the point is inside a road that passes these corners (bit n for lv_corner n); negative off it.
double lv_dat_road_depth(unsigned corners, lv_vec2 point);
