// Looks up the cells of a world with a ground kit, quickly if each is near the last. One thread at a time.
#pragma once

#include "world/world.h"

enum { LV_REMEMBERED_MIXES = 256 };

// Set `world` and leave the rest zero.
typedef struct lv_mix_reader {
    const lv_world *world;

    bool has_block;
    int bx, by;
    uint32_t codes[LV_BLOCK_CELLS];
    struct lv_remembered_mix {
        uint32_t code;
        lv_ground_mix mix; // with no layers until it is known
    } remembered[LV_REMEMBERED_MIXES];
} lv_mix_reader;

// Of the cell whose south-west sample is (gx, gy), which must be in the grid. Good until the next call.
const lv_ground_mix *lv_mix_reader_at(lv_mix_reader *reader, int gx, int gy);
