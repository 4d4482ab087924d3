// --populate: a content layer that generates villages, roads and woods on any heightmap, the same for the same seed.
//
//     lv_content_layer *layer = lv_populate(map, &(lv_populate_options){.seed = 7, .villages = 3}, &err);
//     ok = layer && lv_world_add_layer(world, layer, &err);
//
// The heights are never changed: a house stands at the highest ground under it, on foundations that reach the lowest.
#pragma once

#include "formats/heightmap/heightmap.h"
#include "world/content_layer.h"

// Zero is the default for each.
typedef struct lv_populate_options {
    uint64_t seed;
    int villages; // a maximum; there are fewer if gentle, dry ground is scarce. Default: by the map's area
    bool has_water;
    double water_level;
    double tree_line; // the height at which woods end. Zero lets the range of heights decide
    bool cellars;     // under each inn that is high enough above the water
    bool no_houses;   // only roads and woods: the villages' instances and names are left out
} lv_populate_options;

// The map's height range must have been computed, and the map must outlive the layer. Nothing is placed where the map
// had no data.
lv_content_layer *lv_populate(lv_heightmap *map, const lv_populate_options *options, lv_error *err);
