#include "viewer/map_job.h"

static void run(void *context) {
    lv_charting *charting = context;
    lv_error ignored;
    lv_chart_draw(charting->world, &charting->options, &charting->image, &ignored);
    charting->is_over = true;
}

void lv_charting_begin(lv_charting *charting, lv_world *world, lv_rect region, int side) {
    *charting = (lv_charting){.world = world, .options = {region, side, side, .is_bare = true}};
    charting->thread = lv_thread_start(run, charting);
    if (!charting->thread)
        run(charting);
}

bool lv_charting_take(lv_charting *charting, lv_image *image, lv_rect *region) {
    if (!charting->is_over)
        return false;
    lv_thread_join(charting->thread);
    *image = charting->image;
    *region = charting->options.region;
    *charting = (lv_charting){0};
    return true;
}

void lv_charting_stop(lv_charting *charting) {
    lv_thread_join(charting->thread);
    lv_image_free(&charting->image);
    *charting = (lv_charting){0};
}
