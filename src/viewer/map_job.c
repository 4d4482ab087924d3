#include "viewer/map_job.h"

static void run(void *context) {
    lv_map_job *map_job = context;
    lv_error ignored;
    lv_map_draw(map_job->world, &map_job->options, &map_job->image, &ignored);
    map_job->is_done = true;
}

void lv_map_job_begin(lv_map_job *map_job, lv_world *world, lv_rect region, int side) {
    *map_job =
        (lv_map_job){.world = world, .options = {.region = region, .width = side, .height = side, .no_labels = true}};
    map_job->thread = lv_thread_start(run, map_job);
    if (!map_job->thread)
        run(map_job);
}

bool lv_map_job_collect(lv_map_job *map_job, lv_image *image, lv_rect *region) {
    if (!map_job->is_done)
        return false;
    lv_thread_join(map_job->thread);
    *image = map_job->image;
    *region = map_job->options.region;
    *map_job = (lv_map_job){0};
    return true;
}

void lv_map_job_stop(lv_map_job *map_job) {
    lv_thread_join(map_job->thread);
    lv_image_free(&map_job->image);
    *map_job = (lv_map_job){0};
}
