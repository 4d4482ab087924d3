#include "visibility/overview_builder.h"

static void build(void *context) {
    lv_overview_builder *builder = context;
    for (bool goes_on = true; goes_on;) {
        lv_mutex_lock(builder->lock);
        const lv_window wanted = builder->wanted;
        goes_on = !builder->must_stop;
        lv_mutex_unlock(builder->lock);
        goes_on = goes_on && builder->paged->pager->build_next(builder->paged->source, wanted);
    }
}

bool lv_overview_builder_want(lv_overview_builder *builder, lv_window wanted) {
    if (!builder->lock)
        builder->lock = lv_mutex_new();
    if (!builder->lock)
        return false;
    lv_mutex_lock(builder->lock);
    builder->wanted = wanted;
    lv_mutex_unlock(builder->lock);
    if (!builder->thread)
        builder->thread = lv_thread_start(build, builder);
    return builder->thread != NULL;
}

void lv_overview_builder_stop(lv_overview_builder *builder) {
    if (!builder->lock)
        return;
    lv_mutex_lock(builder->lock);
    builder->must_stop = true;
    lv_mutex_unlock(builder->lock);
    lv_thread_join(builder->thread);
    lv_mutex_free(builder->lock);
    *builder = (lv_overview_builder){builder->paged};
}
