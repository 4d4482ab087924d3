// Finds the way that a road would take: short, dry, and never steeper than it must be.
#pragma once

#include "world/populate/settlement.h"

// Fills an empty road with the corners of the best way, and leaves it empty if water is in the way.
// False when memory ran out. Any number of threads may search at once.
bool lv_route_find(const lv_settlement *s, lv_vec2 from, lv_vec2 to, lv_road *road);
