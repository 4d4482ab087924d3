#include "dat/landblock.h"

bool lv_dat_parse_landblock(lv_reader *in, lv_dat_landblock *block, lv_error *err) {
    lv_read_own_id(in);
    lv_skip(in, 4); // whether there is a LandBlockInfo, which the directory also tells
    for (int i = 0; i < LV_PATCH_SAMPLES; i++)
        block->terrain[i] = lv_read_u16(in);
    for (int i = 0; i < LV_PATCH_SAMPLES; i++)
        block->height[i] = lv_read_u8(in);
    lv_skip_padding(in);
    return lv_reader_finish(in, err);
}
