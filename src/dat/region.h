// Region (0x13000000): what is true of the whole world.
#pragma once

#include "dat/landblock.h"

typedef struct lv_dat_ground {
    uint32_t texture; // a SurfaceTexture, or 0 if the Region has none
    uint32_t repeats; // across one cell
} lv_dat_ground;

typedef struct lv_dat_region {
    float height_table[256]; // metres for each height byte. Not linear
    lv_dat_ground grounds[LV_DAT_GROUND_TYPES];
} lv_dat_region;

bool lv_dat_parse_region(lv_reader *in, lv_dat_region *region, lv_error *err);
