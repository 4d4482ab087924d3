// Positions as players of Asheron's Call write them: map coordinates, landblock ids, cell ids and /loc lines.
#pragma once

#include "world/notation.h"

// Map coordinates are those of the cell, as in the game, and are empty off the game's map. A /loc line is empty without
// a z, or outdoors off the game's map.
extern const lv_notation LV_DAT_NOTATION;
