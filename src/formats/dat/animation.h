// Animation (0x03). It is only checked: objects are drawn at rest.
#pragma once

#include "formats/dat/reader.h"

typedef struct lv_dat_animation {
    uint32_t part_count, frame_count;
} lv_dat_animation;

bool lv_dat_parse_animation(lv_reader *in, lv_dat_animation *animation, lv_error *err);

// Hooks: the sounds and effects that a pose or a frame of an animation sets off. None is used.

// A list of them.
void lv_dat_skip_hooks(lv_reader *in);
