// A map of a world, as one would print it: hill-shaded land, water, roads, buildings, place names and a scale bar.
// It needs no GL, and is safe from any number of threads.
#pragma once

#include "image/image.h"
#include "world/world.h"

#define LV_SMALLEST_CHART 0.001 // metres along each side of its region

// Zero is the default for all but the region and the size.
typedef struct lv_chart_options {
    lv_rect region; // of the world; the picture shows exactly this
    int width, height;
    bool is_bare; // no lettering or scale bar
    lv_log log;   // is told of names that no font has the letters for
} lv_chart_options;

// Makes an opaque picture whose top row is north, for the caller to free. On failure there is none.
bool lv_chart_draw(lv_world *world, const lv_chart_options *options, lv_image *image, lv_error *err);
