#include "dat/degrade.h"

bool lv_dat_parse_degrade(lv_reader *in, lv_dat_degrade *degrade, lv_error *err) {
    lv_read_own_id(in);
    degrade->level_count = lv_read_u32(in);
    degrade->levels = lv_read_list(in, &degrade->level_count, 20, sizeof *degrade->levels);
    for (uint32_t i = 0; i < degrade->level_count; i++) {
        lv_dat_degrade_level *level = &degrade->levels[i];
        level->gfx_obj = lv_read_u32(in);
        level->mode = lv_read_u32(in);
        level->nearest = lv_read_f32(in);
        level->ideal = lv_read_f32(in);
        level->furthest = lv_read_f32(in);
    }
    return lv_reader_finish(in, err);
}
