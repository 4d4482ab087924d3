// A world's terrain: its heights, its surface, its sea and its sky. What stands on it comes from content layers.
//
// layers/dat/ and layers/heightmap/ each implement one, by embedding an lv_terrain as their first member. Every
// operation but `close` is safe from any number of threads, and no answer depends on what was asked before.
#pragma once

#include "assets/assets.h"
#include "formats/geo/georeference.h"
#include "world/daylight.h"
#include "world/drape.h"
#include "world/notation.h"
#include "world/splat.h"
#include "world/terrain_layers.h"

typedef struct lv_terrain lv_terrain;

typedef struct lv_terrain_ops {
    void (*close)(lv_terrain *terrain);
    void (*height_range)(lv_terrain *terrain, double *lowest, double *highest);

    // Required only with a layer set. `layer_codes` gives a code for each cell of a landblock, indexed by cy * 8 + cx.
    // `layer_stack` gives the texture layers that a code stands for.
    void (*layer_codes)(lv_terrain *terrain, int bx, int by, uint32_t codes[LV_BLOCK_CELLS]);
    lv_layer_stack (*layer_stack)(lv_terrain *terrain, uint32_t code);

    // Required only with `has_sky`.
    void (*daylight)(lv_terrain *terrain, lv_time_of_day time_of_day, lv_daylight *light);

    // Optional. Reports faults in the data that all landblocks share, such as the textures. False when memory ran out.
    bool (*find_faults)(const lv_terrain *terrain, lv_fault_finder *finder);
} lv_terrain_ops;

struct lv_terrain {
    const lv_terrain_ops *ops;
    const lv_notation *notation;
    const char *kind;    // as `info` shows it
    const char *assumed; // a description of the settings that had to be guessed, or NULL

    lv_heightfield heightfield; // the world puts its pads and graded roads into this; see terrain/shaped_ground.h
    bool is_shapeable;          // it may have those
    bool has_gaps;              // some cells within the grid may have no ground
    size_t void_count;          // samples that had no data
    size_t not_land_count;      // those of them that were not filled in
    size_t tile_count;          // the files that it is joined from, or 0
    bool may_have_seams;        // each landblock has its own copy of its edges

    const lv_georeference *georeference; // NULL if the terrain is nowhere in particular
    bool is_unplaced_land;               // it seems to be real land, but has no CRS
    // A true elevation e is at z = datum + exaggeration * e. The exaggeration is 0 if the heights are only a guess.
    double datum, exaggeration;
    bool is_cell_guessed, is_range_guessed;
    bool has_sides; // it is drawn as a solid block

    lv_terrain_layer_set layer_set;
    lv_drape *drape; // owned by the world. NULL if there is none
    lv_splat *splat; // the same. Its materials take the place of the colours by height and slope

    bool has_water;
    double water_level;
    bool is_sea_bounded; // the sea ends at the edge of the map, and does not run to the horizon

    bool has_sky;         // it has its own sky, and uses the game's lighting model
    bool has_retail_mode; // the game's calendar, draw distances and fog apply: --day and --retail
};

// NaN if it has no sea.
static inline double lv_terrain_sea_level(const lv_terrain *terrain) {
    return terrain->has_water ? terrain->water_level : NAN;
}
