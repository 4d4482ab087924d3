// Rescaling a heightmap: changing its cell size and heights, which an image file does not record, and with them the
// other settings of its terrain.
//
//     lv_world_scale scale = lv_world_scale_of(world);
//     scale.white = 300;
//     const lv_open_options settings = lv_world_rescaled(world, &scale); // for opening the world again
#pragma once

#include "scene/open.h"

// Heights are in terrain space.
typedef struct lv_world_scale {
    bool is_adjustable; // true for a heightmap, alone or in a scene
    double cell_size;   // metres along x. Cells that are not square keep their aspect ratio

    bool is_greyscale;           // the file holds shades of grey, and not heights
    double black, white;         // if so: the metres that these stand for, whether or not any sample has them
    double exaggeration, offset; // if not: each height is offset + exaggeration * the file's

    lv_diagonal_rule diagonals;
    bool has_water;
    double water_level;
    char crs[LV_CRS_SIZE]; // the one that the user has given, or "" for the file's own

    bool populate, no_houses; // these four are as in lv_open_options
    uint64_t populate_seed;
    int villages;
} lv_world_scale;

lv_world_scale lv_world_scale_of(const lv_world *world);

// Returns the world's settings, changed as little as possible to give `wanted`. The demo takes only the water level and
// the settings of `populate`, and a dat world only the water level.
lv_open_options lv_world_rescaled(const lv_world *world, const lv_world_scale *wanted);

// The factors by which a change of cell size has stretched the terrain. `cell` is the new size.
lv_vec2 lv_stretch_of(const lv_setting_changes *changes, lv_vec2 cell);

// Scales a point so that it stays on its sample. The result is rounded to a micrometre to keep saved numbers short.
lv_vec2 lv_stretched(lv_vec2 point, lv_vec2 stretch);

// Scales the scene's places and holes in the same way. The editor moves the objects.
void lv_scene_stretch(lv_scene *scene, lv_vec2 stretch);
