#include "dat/landblock_info.h"

enum { PLACED_BYTES = 4 + LV_FRAME_BYTES, HAS_RESTRICTIONS = 0x1 };

static lv_dat_placed read_placed(lv_reader *in) {
    const uint32_t model = lv_read_u32(in);
    return (lv_dat_placed){model, lv_read_frame(in)};
}

static void skip_doorways(lv_reader *in) {
    for (uint32_t left = lv_read_count(in, 8); left; left--) {
        lv_skip(in, 6);                       // flags, the room entered, its link
        lv_read_span(in, lv_read_u16(in), 2); // rooms that can be seen through it
        lv_skip_padding(in);
    }
}

bool lv_dat_parse_landblock_info(lv_reader *in, lv_dat_landblock_info *info, lv_error *err) {
    lv_read_own_id(in);
    lv_skip(in, 4); // room count

    info->object_count = lv_read_u32(in);
    info->objects = lv_read_list(in, &info->object_count, PLACED_BYTES, sizeof *info->objects);
    for (uint32_t i = 0; i < info->object_count; i++)
        info->objects[i] = read_placed(in);

    info->building_count = lv_read_u16(in);
    const uint16_t flags = lv_read_u16(in);
    info->buildings = lv_read_list(in, &info->building_count, PLACED_BYTES + 8, sizeof *info->buildings);
    for (uint32_t i = 0; i < info->building_count; i++) {
        info->buildings[i] = read_placed(in);
        lv_skip(in, 4); // leaves in its tree
        skip_doorways(in);
    }

    if (flags & HAS_RESTRICTIONS) {
        const uint16_t count = lv_read_u16(in);
        lv_skip(in, 2); // hash buckets
        lv_read_span(in, count, 8);
    }
    return lv_reader_finish(in, err);
}
