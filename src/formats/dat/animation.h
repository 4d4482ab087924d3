// Animation (0x03), which holds poses, and MotionTable (0x09), which says how a creature or a door plays them.
#pragma once

#include "formats/dat/hook.h"

typedef struct lv_dat_animation {
    uint32_t part_count, frame_count;
    lv_transform *poses; // [frame][part]. Each replaces that part's transform in the Setup
    lv_dat_hooks *hooks; // of each frame
} lv_dat_animation;

bool lv_dat_parse_animation(lv_reader *in, lv_dat_animation *animation, lv_error *err);

// A stretch of an Animation.
typedef struct lv_dat_clip {
    uint32_t animation;
    int32_t first, last; // they may overrun the Animation. A negative `last` is its end
    float rate;          // frames a second. A negative rate plays backwards
} lv_dat_clip;

typedef struct lv_dat_motion {
    uint32_t key, clip_count;
    lv_dat_clip *clips;
} lv_dat_motion;

typedef struct lv_dat_motions {
    uint32_t count;
    lv_dat_motion *items;
} lv_dat_motions;

// The transitions out of one state, each keyed by the state that it leads to.
typedef struct lv_dat_motion_link {
    uint32_t from;
    lv_dat_motions motions;
} lv_dat_motion_link;

// Motion commands.
enum { LV_DAT_IDLE = 0, LV_DAT_DOOR_OPEN = 0x4000000B, LV_DAT_DOOR_SHUT = 0x4000000C };

// Only the cycles are played, since nothing here changes its state.
typedef struct lv_dat_motion_table {
    uint32_t stance, idle; // the default stance, and its idle command or 0
    uint32_t cycle_count;
    lv_dat_motion *cycles;
    lv_dat_motions modifiers;
    uint32_t link_count;
    lv_dat_motion_link *links;
} lv_dat_motion_table;

bool lv_dat_parse_motion_table(lv_reader *in, lv_dat_motion_table *table, lv_error *err);

// The cycle of a command in the default stance, or else the idle cycle. NULL if the table has neither.
const lv_dat_motion *lv_dat_find_cycle(const lv_dat_motion_table *table, uint32_t command);
