// Terrain texturing in a dat world: the base texture of each cell, and the masked layers that are blended over it.
#pragma once

#include "formats/dat/region.h"
#include "world/terrain_layers.h"

typedef struct lv_dat_terrain_layers {
    lv_terrain_type types[LV_DAT_TERRAIN_TEXTURES];
    lv_texture_id masks[LV_MAX_TERRAIN_MASKS];
    uint32_t corners[LV_MAX_TERRAIN_MASKS]; // the cell corners that each mask covers before it is rotated
    int first[LV_DAT_MASK_USES + 1];        // the masks for use u are first[u] up to first[u + 1]
} lv_dat_terrain_layers;

// Takes the textures and masks from the Region, at most 85 masks for each use. Plain colours and generated masks
// replace those that the Region lacks.
void lv_dat_terrain_layers_of(const lv_dat_region *region, lv_dat_terrain_layers *layers);

// The game's "pal code": the terrain types and roads at a cell's corners. Nothing else decides how the cell looks.
uint32_t lv_dat_pal_code(const lv_dat_landblock *block, int cx, int cy);
void lv_dat_pal_codes(const lv_dat_landblock *block, uint32_t codes[LV_BLOCK_CELLS]); // by cy * 8 + cx

// The layers of the cell with this pal code, bottom first.
lv_layer_stack lv_dat_layer_stack(const lv_dat_terrain_layers *layers, uint32_t code);

// Returns true if a point is on a road. The point is in metres from the south-west corner of the cell with this code.
bool lv_dat_is_on_road(uint32_t code, lv_vec2 point);

// The signed distance in metres from the point to the edge of a road through these corners (bit n for lv_corner n). It
// is positive on the road.
double lv_dat_road_depth(unsigned corners, lv_vec2 point);
