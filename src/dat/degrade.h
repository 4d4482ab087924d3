// GfxObjDegradeInfo (0x11): the levels of detail of a mesh, nearest first.
#pragma once

#include "dat/reader.h"

typedef struct lv_dat_degrade_level {
    uint32_t gfx_obj; // 0 draws nothing
    uint32_t mode;    // 1: as it is. 2: turned to face the eye. 3, 4, 5: turned only about its x, y or z axis
    float nearest, ideal, furthest; // metres. The game on any modern machine changes level at `furthest`
} lv_dat_degrade_level;

typedef struct lv_dat_degrade {
    uint32_t level_count;
    lv_dat_degrade_level *levels;
} lv_dat_degrade;

bool lv_dat_parse_degrade(lv_reader *in, lv_dat_degrade *degrade, lv_error *err);
