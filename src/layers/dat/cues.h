// Lays out in time the hooks that a model's clips and scripts fire. A script that calls itself becomes a loop.
#pragma once

#include "core/array.h"
#include "formats/dat/database.h"
#include "model/motion/motion.h"

enum { LV_DAT_MAX_CUES = 512 }; // in one list. Scripts that go on for longer start again

typedef struct lv_dat_cue {
    double step;
    lv_dat_hook hook;
} lv_dat_cue;

// Start with a zeroed struct, and free `list.items`. The other members are those of an lv_track.
typedef struct lv_dat_cues {
    LV_ARRAY(lv_dat_cue) list;
    size_t loop_first;
    double loop_start, period;
    bool is_random;
    double random_from;
} lv_dat_cues;

// Both are false when memory ran out. `animations` holds the one of each clip.
bool lv_dat_cues_of_clips(lv_dat_database *database, const lv_clip *clips, const lv_dat_animation *const *animations,
                          size_t count, lv_dat_cues *cues);
bool lv_dat_cues_of_script(lv_dat_database *database, uint32_t script, lv_dat_cues *cues);
