#include "dat/scene.h"

static void read_item(lv_reader *in, lv_dat_scene_item *item) {
    item->base = lv_dat_read_placed(in);
    item->chance = lv_read_finite(in);
    item->displace_x = lv_read_finite(in);
    item->displace_y = lv_read_finite(in);
    item->least_scale = lv_read_finite(in);
    item->most_scale = lv_read_finite(in);
    item->most_heading = lv_read_finite(in);
    item->least_up = lv_read_finite(in);
    item->most_up = lv_read_finite(in);
    item->faces_uphill = lv_read_u32(in) != 0;
    lv_skip(in, 4); // "orient", which the game ignores
    item->is_spawned = lv_read_u32(in) != 0;
}

bool lv_dat_parse_scene(lv_reader *in, lv_dat_scene *scene, lv_error *err) {
    lv_read_own_id(in);
    scene->item_count = lv_read_u32(in);
    scene->items = lv_read_list(in, &scene->item_count, 76, sizeof *scene->items);
    for (uint32_t i = 0; i < scene->item_count; i++)
        read_item(in, &scene->items[i]);
    return lv_reader_finish(in, err);
}
