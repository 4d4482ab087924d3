#include "viewer/browser_job.h"

#include "layers/dat/dat_world.h"

static bool emit_use(void *context, const lv_use *use, lv_bytes *out) {
    const lv_nearby_use found = {
        *use, lv_vec3_distance(((const lv_browser_job *)context)->eye, use->instance.transform.origin)};
    return LV_EMIT(out, &found);
}

static int compare_nearest_first(const void *first, const void *second) {
    const lv_nearby_use *a = first, *b = second;
    return a->distance != b->distance ? LV_ORDER(a->distance, b->distance)
                                      : LV_ORDER(a->use.instance.model, b->use.instance.model);
}

static void keep_nearest(lv_use_list *list) {
    lv_sort(list->nearest.items, list->nearest.count, sizeof *list->nearest.items, compare_nearest_first);
    list->nearest.count = list->nearest.count < LV_MAX_LISTED_USES ? list->nearest.count : LV_MAX_LISTED_USES;
}

static bool add_uses(void *context, const void *results, size_t size, lv_error *err) {
    lv_use_list *list = &((lv_browser_job *)context)->uses;
    for (const lv_nearby_use *found = results, *end = found + size / sizeof *found; found < end; found++) {
        if (list->nearest.count == (size_t)4 * LV_MAX_LISTED_USES)
            keep_nearest(list);
        if (!LV_PUSH(&list->nearest, *found))
            return lv_out_of_memory(err);
    }
    return true;
}

static bool find_uses(lv_browser_job *job, lv_monitor monitor, lv_error *err) {
    lv_use_search search = {job->item.key, job->item.wcid, emit_use, add_uses, job, monitor};
    job->uses.nearest.count = 0;
    const bool ok = lv_find_uses(job->world, &job->graph, &search, err);
    keep_nearest(&job->uses);
    job->uses.total = search.count;
    job->uses.is_in_region = search.is_in_region;
    return ok;
}

bool lv_browser_job_run(void *context, lv_monitor monitor, lv_error *err) {
    lv_browser_job *job = context;
    if (job->kind == LV_JOB_USES)
        return find_uses(job, monitor, err);
    if (job->kind == LV_JOB_REFERRERS) {
        job->referrers.count = 0;
        return lv_dat_find_referrers(&job->graph, job->item.key, monitor, &job->referrers, err);
    }
    lv_dat_graph_free(&job->graph);
    return lv_dat_graph_build(&lv_dat_database_of(job->world)->files, job->log, monitor, &job->graph, err);
}
