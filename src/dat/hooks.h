// Hooks: the sounds and effects that a pose or a frame of an animation sets off. None is used.
#pragma once

#include "dat/reader.h"

// A list of them.
void lv_dat_skip_hooks(lv_reader *in);
