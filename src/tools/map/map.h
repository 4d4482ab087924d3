// A map of a world, as one would print it: hill-shaded land, water, roads, buildings, place names and a scale bar.
// It needs no GL, and is safe from any number of threads.
#pragma once

#include "image/image.h"
#include "world/world.h"

#define LV_MIN_MAP_SIZE 0.001 // metres along each side of its region

// Zero is the default for all but the region and the size.
typedef struct lv_map_options {
    lv_rect region; // of the world; the picture shows exactly this
    int width, height;
    bool is_bare; // no lettering or scale bar
    lv_log log;   // is told of names that no font has the letters for
} lv_map_options;

// Makes an opaque picture whose top row is north, for the caller to free. On failure there is none.
bool lv_map_draw(lv_world *world, const lv_map_options *options, lv_image *image, lv_error *err);
