// Animation (0x03), and the hooks that Setups have too. Animations are parsed only to verify them, because objects are
// drawn in their resting pose.
#pragma once

#include "formats/dat/reader.h"

typedef struct lv_dat_animation {
    uint32_t part_count, frame_count;
} lv_dat_animation;

bool lv_dat_parse_animation(lv_reader *in, lv_dat_animation *animation, lv_error *err);

// Skips a list of hooks: the sounds and effects that a pose or an animation frame triggers.
void lv_dat_skip_hooks(lv_reader *in);
