// A sea that a DEM stores as level ground, exactly at the water level, has no depth to take its colour from. It is
// drawn as if it deepened away from the shore.
#pragma once

#include "image/image.h"
#include "world/terrain.h"

// Sets the alpha of a part of the normal map (normal_map.h) where the ground is at the water level: from 255 at the
// shore to 0 on the open sea.
void lv_open_sea_mark(const lv_heightfield *heightfield, double water_level, lv_area part, lv_image *normal_map);
