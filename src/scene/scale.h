// How large a heightmap is taken to be, which an image does not say.
#pragma once

#include "scene/open.h"

// Heights are the land's own, before a scene moves it.
typedef struct lv_world_scale {
    bool is_adjustable; // a heightmap, alone or in a scene
    double cell_size;   // eastwards. Cells that are not square keep their shape
    double low, high;   // metres that the lowest and the highest sample stand for
    bool has_water;
    double water_level;
} lv_world_scale;

lv_world_scale lv_world_scale_of(const lv_world *world);

// The world's own settings, with as few changed as give `wanted`. The land keeps at least a millimetre of relief, and a
// map that is all level takes only `low`. Other worlds take only the water.
lv_open_options lv_world_rescaled(const lv_world *world, const lv_world_scale *wanted);

// The factors by which changes to the cell size, which is now `cell`, have stretched the land.
lv_vec2 lv_stretch_of(const lv_setting_changes *changes, lv_vec2 cell);

// A point that stays on its sample. It is rounded to a micrometre, so that a file gets short numbers.
lv_vec2 lv_stretched(lv_vec2 point, lv_vec2 stretch);

// Moves its places and holes so. Its things are the editor's to move.
void lv_scene_stretch(lv_scene *scene, lv_vec2 stretch);
