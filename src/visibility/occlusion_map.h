// Ambient occlusion for the whole terrain: how much of the sky each point sees.
#pragma once

#include "image/image.h"
#include "terrain/heightfield.h"

// Makes an image of a part of the map, which has the size and layout of the normal map (normal_map.h). Its red is the
// sky view factor: 255 on open ground, and less at the foot of a wall or in a gorge. `reach` is how far it looks for a
// horizon, in pixels.
bool lv_occlusion_map_make(const lv_heightfield *heightfield, int reach, lv_area part, lv_image *image, lv_error *err);
