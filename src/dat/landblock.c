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

uint8_t lv_dat_base_type(const lv_dat_landblock *block, int cx, int cy) {
    uint8_t types[LV_CORNERS];
    int on_road = 0;
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++) {
        const int word = block->terrain[LV_PATCH_SIDE * (cx + lv_corner_east(corner)) + cy + lv_corner_north(corner)];
        types[corner] = word >> 2 & 31;
        on_road += (word & 3) != 0;
    }
    if (on_road == LV_CORNERS)
        return LV_DAT_ROAD;
    for (int a = 0; a < LV_CORNERS; a++)
        for (int b = a + 1; b < LV_CORNERS; b++)
            if (types[a] == types[b])
                return types[a];
    return types[LV_SW];
}
