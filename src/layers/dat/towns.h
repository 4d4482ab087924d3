// The towns of Dereth, the world of Asheron's Call.
#pragma once

#include "world/content_layer.h"

enum { LV_TOWN_COUNT = 25 };

// Fills in the towns that have terrain under them, and returns their number.
size_t lv_dat_find_towns(const lv_heightfield *heightfield, lv_place places[LV_TOWN_COUNT]);
