// Where the camera starts.
#pragma once

#include "world/places.h"

// The first of a scene's places that has buildings, else its first building or object; else the first other place that
// has buildings, else the landblock with the most, else the whole map.
bool lv_home_find(const lv_world *world, lv_focus *focus, lv_error *err);
