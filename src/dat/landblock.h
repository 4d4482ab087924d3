// LandBlock (0xXXYYFFFF): the 9 x 9 vertices of a landblock.
#pragma once

#include "dat/reader.h"
#include "terrain/land.h"

enum { LV_DAT_ROAD = 32, LV_DAT_GROUND_TYPES = 33 }; // terrain types 0..31, then the road

// Vertex (i east, j north) is element 9 * i + j.
typedef struct lv_dat_landblock {
    uint16_t terrain[LV_PATCH_SAMPLES]; // bits 0-1 road, 2-6 terrain type, 11-15 scenery
    uint8_t height[LV_PATCH_SAMPLES];   // an index into the Region's height table
} lv_dat_landblock;

bool lv_dat_parse_landblock(lv_reader *in, lv_dat_landblock *block, lv_error *err);

// The ground type that a cell has beneath any blending: the road if all four corners are on one, else the type of
// the first corner that shares its type with another, else that of the south-west corner.
uint8_t lv_dat_base_type(const lv_dat_landblock *block, int cx, int cy);
