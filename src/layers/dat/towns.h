// The towns of Dereth, the world of Asheron's Call.
#pragma once

#include "world/content_layer.h"

enum { LV_TOWN_COUNT = 25 };

// Fills in the towns that have ground under them in this land, and returns how many.
size_t lv_towns_on(const lv_heightfield *heightfield, lv_place places[LV_TOWN_COUNT]);
