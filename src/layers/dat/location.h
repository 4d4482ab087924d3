// Positions as players of Asheron's Call write them: map coordinates, landblock ids, cell ids and /loc lines.
#pragma once

#include "world/content_layer.h"
#include "world/notation.h"

// Map coordinates are those of the cell, as in the game, and are empty off the game's map. A /loc line is empty without
// a z, or outdoors off the game's map.
extern const lv_notation LV_DAT_NOTATION;

// ---- The towns of Dereth, the world of Asheron's Call

enum { LV_TOWN_COUNT = 25 };

// Fills in the towns that have terrain under them, and returns their number.
size_t lv_dat_find_towns(const lv_heightfield *heightfield, lv_place places[LV_TOWN_COUNT]);
