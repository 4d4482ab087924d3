// Measures the greatest gap under the edges of a building's base, along Z in terrain space.
#pragma once

#include "tools/audit/gap.h"

#define LV_OVERHANG_TOLERANCE 0.3 // metres

// The base is where the walls end, within the tolerance of the height `level`. It may rest on the terrain, as if that
// had no cutouts, on the sea, or on another instance that reaches lower. The size is 0 unless it is over the tolerance.
lv_gap lv_overhang_of(lv_collision_world *collision, const lv_instance *building, double level);
