// A model and where it stands: the piece that landblocks, rooms and Scenes list their contents with.
#pragma once

#include "dat/reader.h"

enum { LV_DAT_PLACED_BYTES = 4 + LV_FRAME_BYTES };

typedef struct lv_dat_placed {
    uint32_t model; // a GfxObj or a Setup
    lv_frame frame; // in the cell file, x and y are from the landblock's south-west corner
} lv_dat_placed;

static inline lv_dat_placed lv_dat_read_placed(lv_reader *in) {
    const uint32_t model = lv_read_u32(in);
    return (lv_dat_placed){model, lv_read_frame(in)};
}

// A u32 count and the items.
static inline lv_dat_placed *lv_dat_read_placed_list(lv_reader *in, uint32_t *count) {
    *count = lv_read_u32(in);
    lv_dat_placed *items = lv_read_list(in, count, LV_DAT_PLACED_BYTES, sizeof *items);
    for (uint32_t i = 0; i < *count; i++)
        items[i] = lv_dat_read_placed(in);
    return items;
}
