// LandBlock (0xXXYYFFFF): the 9 x 9 vertices of a landblock.
#pragma once

#include "dat/reader.h"
#include "terrain/land.h"

enum { LV_DAT_ROAD = 32, LV_DAT_GROUND_TYPES = 33 }; // terrain types 0..31, then the road

// Vertex (i east, j north) is element 9 * i + j.
typedef struct lv_dat_landblock {
    uint16_t terrain[LV_PATCH_SAMPLES];
    uint8_t height[LV_PATCH_SAMPLES]; // an index into the Region's height table
} lv_dat_landblock;

bool lv_dat_parse_landblock(lv_reader *in, lv_dat_landblock *block, lv_error *err);

// 1..3 where a road passes through the vertex, else 0.
static inline unsigned lv_dat_word_road(unsigned word) {
    return word & 3;
}

static inline unsigned lv_dat_word_type(unsigned word) {
    return word >> 2 & 31;
}

static inline unsigned lv_dat_word_scenery_slot(unsigned word) {
    return word >> 11;
}
