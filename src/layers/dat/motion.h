// Converts a Setup's animation, motion table and script to a model's motion.
#pragma once

#include "layers/dat/appearance.h"
#include "model/model.h"

// Returns the motion, in the model's arena, or NULL if the Setup has none. Its last members are not yet set. The
// database must outlive it.
lv_motion *lv_dat_load_motion(lv_dat_database *database, const lv_dat_setup *setup, const lv_dat_appearance *appearance,
                              lv_model *model);

// Returns true if the motion ever poses or shades this part on its own. It may be NULL.
bool lv_dat_moves_part(const lv_motion *motion, uint32_t part);
