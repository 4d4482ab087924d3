#include "dat/landblock.h"

bool lv_dat_parse_landblock(lv_reader *in, lv_dat_landblock *block, lv_error *err) {
    lv_read_own_id(in);
    lv_skip(in, 4); // whether there is a LandBlockInfo, which the directory also tells
    const uint8_t *words = lv_read_span(in, LV_PATCH_SAMPLES, 2), *heights = lv_read_span(in, LV_PATCH_SAMPLES, 1);
    for (size_t i = 0; heights && i < LV_PATCH_SAMPLES; i++) {
        block->terrain[i] = lv_le16(words + 2 * i);
        block->height[i] = heights[i];
    }
    lv_skip_padding(in);
    return lv_reader_finish(in, err);
}
