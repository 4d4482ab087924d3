// Where the camera starts.
#pragma once

#include "world/places.h"

// The first place that has buildings, else the landblock with the most, else the whole map.
bool lv_home_find(const lv_world *world, lv_focus *focus, lv_error *err);
