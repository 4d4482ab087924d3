// Scene (0x12): the trees and rocks that may grow round one vertex of the land.
#pragma once

#include "dat/placed.h"

typedef struct lv_dat_scene_item {
    lv_dat_placed base; // from the vertex. Its model may be 0
    float chance;
    float displace_x, displace_y; // metres, at most
    float least_scale, most_scale;
    float most_heading;      // degrees
    float least_up, most_up; // the z of the ground's unit normal
    bool faces_uphill;
    bool is_spawned; // by the server, and so not scenery
} lv_dat_scene_item;

typedef struct lv_dat_scene {
    uint32_t item_count;
    lv_dat_scene_item *items;
} lv_dat_scene;

bool lv_dat_parse_scene(lv_reader *in, lv_dat_scene *scene, lv_error *err);
