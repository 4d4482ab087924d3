// Draws the overview map on another thread.
#pragma once

#include <stdatomic.h>

#include "os/thread.h"
#include "tools/map/map.h"

// Zero is idle. It must stay where it is while it is busy.
typedef struct lv_map_job {
    lv_thread *thread;
    atomic_bool is_over;
    lv_world *world; // NULL while it is idle
    lv_map_options options;
    lv_image image;
} lv_map_job;

// For one that is idle. The world must not change until it is idle again.
void lv_map_job_begin(lv_map_job *map_job, lv_world *world, lv_rect region, int side);

// True once it has ended, which leaves it idle. The caller frees the picture, which is none if memory ran out.
bool lv_map_job_take(lv_map_job *map_job, lv_image *image, lv_rect *region);

// Waits for it, and throws its picture away.
void lv_map_job_stop(lv_map_job *map_job);
