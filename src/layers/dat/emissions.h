// Turns the cues that start and stop particle emitters into emissions.
#pragma once

#include "layers/dat/cues.h"

typedef LV_ARRAY(lv_emission) lv_emissions;

// Adds the emissions of one of a motion's tracks. The motion must have its clips and its events. False when memory ran
// out.
bool lv_dat_add_emissions(lv_dat_database *database, const lv_dat_setup *setup, const lv_motion *motion, int track,
                          const lv_dat_cues *cues, lv_emissions *emissions);
