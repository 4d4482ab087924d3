// A world's terrain: its heights, its surface, its sea and its sky. What stands on it comes from content layers.
//
// layers/dat/ and layers/heightmap/ each implement one, by embedding an lv_terrain as their first member. Every
// operation but `close` is safe from any number of threads, and no answer depends on what was asked before.
#pragma once

#include "assets/assets.h"
#include "world/daylight.h"
#include "world/notation.h"
#include "world/terrain_layers.h"

typedef struct lv_terrain lv_terrain;

typedef struct lv_terrain_ops {
    void (*close)(lv_terrain *terrain);
    void (*height_range)(lv_terrain *terrain, double *lowest, double *highest);

    // Only with a layer set: a code for each cell of a landblock, by cy * 8 + cx, and the layers that a code stands
    // for.
    void (*layer_codes)(lv_terrain *terrain, int bx, int by, uint32_t codes[LV_BLOCK_CELLS]);
    lv_layer_stack (*layer_stack)(lv_terrain *terrain, uint32_t code);

    // Only with `has_sky`.
    void (*daylight)(lv_terrain *terrain, lv_time_of_day time_of_day, lv_daylight *light);

    // Optional. Reports the faults in what every landblock needs, such as the textures. False when memory ran out.
    bool (*find_faults)(const lv_terrain *terrain, lv_fault_finder *finder);
} lv_terrain_ops;

struct lv_terrain {
    const lv_terrain_ops *ops;
    const lv_notation *notation;
    const char *kind;    // as `info` shows it
    const char *assumed; // what had to be guessed about the file, or NULL

    lv_heightfield heightfield;
    bool may_lack_blocks; // some landblocks within the grid may have no heights
    size_t void_count;    // samples that had no data, and were filled in

    lv_terrain_layer_set layer_set;
    lv_texture_id drape;    // an image that covers the whole map, or 0
    const char *drape_path; // its file, or NULL

    bool has_water;
    double water_level;

    bool has_sky;         // a sky of its own, and with it the game's lighting model
    bool has_retail_mode; // the game's calendar, draw distances and fog apply: --day and --retail
};
