// Draws the overview map on another thread.
#pragma once

#include <stdatomic.h>

#include "os/thread.h"
#include "tools/map/map.h"

// Zero is idle. It must stay where it is while it is busy.
typedef struct lv_charting {
    lv_thread *thread;
    atomic_bool is_over;
    lv_world *world; // NULL while it is idle
    lv_chart_options options;
    lv_image image;
} lv_charting;

// For one that is idle. The world must not change until it is idle again.
void lv_charting_begin(lv_charting *charting, lv_world *world, lv_rect region, int side);

// True once it has ended, which leaves it idle. The caller frees the picture, which is none if memory ran out.
bool lv_charting_take(lv_charting *charting, lv_image *image, lv_rect *region);

// Waits for it, and throws its picture away.
void lv_charting_stop(lv_charting *charting);
