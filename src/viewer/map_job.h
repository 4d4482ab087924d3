// Draws the overview map on another thread.
#pragma once

#include <stdatomic.h>

#include "os/thread.h"
#include "tools/map/map.h"

// Zero is idle. A job must not move while it is running.
typedef struct lv_map_job {
    lv_thread *thread;
    atomic_bool is_done;
    lv_world *world; // NULL while it is idle
    lv_map_options options;
    lv_image image;
} lv_map_job;

// Starts an idle job on an image of `side` by `side` pixels. The world must not change until the job is idle again.
void lv_map_job_begin(lv_map_job *map_job, lv_world *world, lv_rect region, int side);

// Returns true once the job has finished, and leaves it idle. The caller frees the image, which is empty if memory ran
// out.
bool lv_map_job_collect(lv_map_job *map_job, lv_image *image, lv_rect *region);

// Waits for the job, and discards its image.
void lv_map_job_stop(lv_map_job *map_job);
