// Finds the missing or damaged records that a part of a dat world needs. Each function implements a `find_faults`
// operation, and returns false when memory ran out.
#pragma once

#include "layers/dat/dat_world.h"

bool lv_dat_find_terrain_faults(lv_dat_database *database, const lv_terrain_layer_set *layer_set,
                                lv_fault_finder *finder);
bool lv_dat_find_block_faults(lv_dat_heightfield *heightfield, int bx, int by, lv_fault_finder *finder);
bool lv_dat_find_model_faults(lv_dat_database *database, lv_dat_catalogue *catalogue, lv_model_id id,
                              lv_fault_finder *finder);
