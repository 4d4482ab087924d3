// Rescaling a heightmap: changing its cell size and height range, which an image file does not record.
//
//     lv_world_scale scale = lv_world_scale_of(world);
//     scale.high = 300;
//     const lv_open_options settings = lv_world_rescaled(world, &scale); // for opening the world again
#pragma once

#include "scene/open.h"

// Heights are in terrain space.
typedef struct lv_world_scale {
    bool is_adjustable; // true for a heightmap, alone or in a scene
    double cell_size;   // metres along x. Cells that are not square keep their aspect ratio
    double low, high;   // metres that the lowest and the highest sample stand for
    bool has_water;
    double water_level;
    char crs[LV_CRS_SIZE]; // the one that the user has given, or "" for the file's own
} lv_world_scale;

lv_world_scale lv_world_scale_of(const lv_world *world);

// Returns the world's settings, changed as little as possible to give `wanted`. The terrain keeps at least 1 mm of
// relief, and a flat map takes only `low`. A world that is not adjustable takes only the water level.
lv_open_options lv_world_rescaled(const lv_world *world, const lv_world_scale *wanted);

// The factors by which a change of cell size has stretched the terrain. `cell` is the new size.
lv_vec2 lv_stretch_of(const lv_setting_changes *changes, lv_vec2 cell);

// Scales a point so that it stays on its sample. The result is rounded to a micrometre to keep saved numbers short.
lv_vec2 lv_stretched(lv_vec2 point, lv_vec2 stretch);

// Scales the scene's places and holes in the same way. The editor moves the objects.
void lv_scene_stretch(lv_scene *scene, lv_vec2 stretch);
