// Which records a part of a dat world needs and cannot have.
#pragma once

#include "formats/dat/heightfield.h"
#include "world/terrain.h"

// As `find_faults` in lv_source_ops.
bool lv_dat_find_faults(lv_dat_land *land, const lv_ground_kit *ground, lv_subject subject, lv_fault_finder *finder);
