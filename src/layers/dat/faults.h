// Which records a part of a dat world needs and cannot have.
#pragma once

#include "formats/dat/heightfield.h"
#include "world/terrain.h"

// As `find_faults` in lv_terrain_ops.
bool lv_dat_find_faults(lv_dat_heightfield *heightfield, const lv_terrain_layer_set *ground, lv_subject subject,
                        lv_fault_finder *finder);
