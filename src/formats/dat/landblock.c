#include "formats/dat/landblock.h"

bool lv_dat_parse_landblock(lv_reader *in, lv_dat_landblock *block, lv_error *err) {
    lv_read_own_id(in);
    lv_skip(in, 4); // whether there is a LandBlockInfo, which the directory also shows
    const uint8_t *words = lv_read_span(in, LV_PATCH_SAMPLES, 2), *heights = lv_read_span(in, LV_PATCH_SAMPLES, 1);
    for (size_t i = 0; heights && i < LV_PATCH_SAMPLES; i++) {
        block->terrain[i] = lv_le16(words + 2 * i);
        block->height[i] = heights[i];
    }
    lv_skip_padding(in);
    return lv_reader_finish(in, err);
}

enum { HAS_RESTRICTIONS = 0x1 };
enum { FRONT_IS_OUTDOORS = 0x2 };

static void read_doorway(lv_reader *in, lv_dat_doorway *doorway) {
    doorway->front_is_outdoors = lv_read_u16(in) & FRONT_IS_OUTDOORS;
    doorway->room = lv_read_u16(in);
    doorway->portal = lv_read_u16(in);
    doorway->visible_count = lv_read_u16(in);
    doorway->visible = lv_read_u16_list(in, &doorway->visible_count);
    lv_skip_padding(in);
}

static void read_building(lv_reader *in, lv_dat_building *building) {
    building->shell = lv_dat_read_placed(in);
    lv_skip(in, 4); // the number of leaves in its BSP tree
    building->doorway_count = lv_read_u32(in);
    building->doorways = lv_read_list(in, &building->doorway_count, 8, sizeof *building->doorways);
    for (uint32_t i = 0; i < building->doorway_count; i++)
        read_doorway(in, &building->doorways[i]);
}

bool lv_dat_parse_landblock_info(lv_reader *in, lv_dat_landblock_info *info, lv_error *err) {
    lv_read_own_id(in);
    info->stated_rooms = lv_read_u32(in);
    info->objects = lv_dat_read_placed_list(in, &info->object_count);
    info->building_count = lv_read_u16(in);
    info->has_restrictions = lv_read_u16(in) & HAS_RESTRICTIONS;
    info->buildings = lv_read_list(in, &info->building_count, LV_DAT_PLACED_BYTES + 8, sizeof *info->buildings);
    for (uint32_t i = 0; i < info->building_count; i++)
        read_building(in, &info->buildings[i]);
    if (info->has_restrictions) {
        const uint16_t count = lv_read_u16(in);
        lv_skip(in, 2); // hash buckets
        lv_read_span(in, count, 8);
    }
    return lv_reader_finish(in, err);
}
