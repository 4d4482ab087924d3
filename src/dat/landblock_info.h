// LandBlockInfo (0xXXYYFFFE): the buildings and objects of a landblock.
#pragma once

#include "dat/reader.h"

typedef struct lv_dat_placed {
    uint32_t model; // a GfxObj or a Setup
    lv_frame frame; // x and y from the landblock's south-west corner
} lv_dat_placed;

typedef struct lv_dat_landblock_info {
    uint32_t object_count, building_count;
    lv_dat_placed *objects, *buildings;
} lv_dat_landblock_info;

bool lv_dat_parse_landblock_info(lv_reader *in, lv_dat_landblock_info *info, lv_error *err);
