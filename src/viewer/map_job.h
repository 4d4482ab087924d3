// Draws the overview map or a floor plan on another thread.
#pragma once

#include "tools/map/map.h"
#include "viewer/task.h"

// Zero is idle. A job must not move while it is running.
typedef struct lv_map_job {
    lv_task task;
    lv_world *world;
    lv_map_options options;
    lv_image image;
} lv_map_job;

// Starts an idle job. The world must not change until the job is idle again.
void lv_map_job_begin(lv_map_job *map_job, lv_world *world, const lv_map_options *options);

// Returns true once the job has finished, and leaves it idle. The caller frees the image, which is empty if memory ran
// out. `drawn` receives the options that it was begun with.
bool lv_map_job_collect(lv_map_job *map_job, lv_image *image, lv_map_options *drawn);

// Waits for the job, and discards its image.
void lv_map_job_stop(lv_map_job *map_job);
