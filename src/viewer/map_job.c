#include "viewer/map_job.h"

static bool draw(void *context, lv_monitor monitor, lv_error *err) {
    (void)monitor;
    lv_map_job *map_job = context;
    return lv_map_draw(map_job->world, &map_job->options, &map_job->image, err);
}

void lv_map_job_begin(lv_map_job *map_job, lv_world *world, const lv_map_options *options) {
    map_job->world = world;
    map_job->options = *options;
    lv_task_start(&map_job->task, draw, map_job);
}

bool lv_map_job_collect(lv_map_job *map_job, lv_image *image, lv_map_options *drawn) {
    if (!lv_task_collect(&map_job->task))
        return false;
    *image = map_job->image;
    *drawn = map_job->options;
    map_job->image = (lv_image){0};
    return true;
}

void lv_map_job_stop(lv_map_job *map_job) {
    lv_task_stop(&map_job->task);
    lv_image_free(&map_job->image);
}
