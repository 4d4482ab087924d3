#include "tools/export/job.h"

#include "image/raster.h"
#include "layers/spawns/spawn_layer.h"
#include "scene/map_files.h"
#include "scene/write.h"

void lv_export_request_height_files(lv_export_job *job) {
    lv_paths files = {0};
    job->allowed.out_of_memory |= !lv_world_list_height_files(job->world, &files);
    lv_allow_list_allows_all(&job->allowed, &files);
    lv_paths_free(&files);
}

void lv_export_request_content_files(lv_export_job *job, bool maps, bool spawns) {
    lv_paths files = {0};
    job->allowed.out_of_memory |= maps && !lv_world_list_map_files(job->world, &files);
    lv_allow_list_allows_all(&job->allowed, &files);
    lv_paths_free(&files);
    const lv_spawn_layer *layer = lv_spawn_layer_of(job->world);
    if (layer && spawns)
        lv_allow_list_allows_all(&job->allowed, &layer->content.files);
}

// Nothing larger could be opened again in memory, and it would take hours.
bool lv_export_check_size(const lv_export_job *job, int cols, int rows, lv_error *err) {
    return lv_raster_can_hold(cols, rows) ||
           LV_FAIL(
               err, LV_ERROR_LIMIT,
               "%s: %d x %d samples is over the limit of %d in all and %d along a side; choose a part with --region",
               job->path, cols, rows, LV_RASTER_MAX_AREA, LV_RASTER_MAX_SIDE);
}

bool lv_export_check_allowed(const lv_export_job *job, lv_error *err) {
    if (job->allowed.out_of_memory)
        return lv_out_of_memory(err);
    return !job->allowed.refused.count ||
           LV_FAIL(err, LV_ERROR_USAGE,
                   "%s: would include files from outside the world's folder; to allow that, give "
                   "--include-from DIR: %s",
                   job->path, lv_allow_list_refusals(&job->allowed).text);
}

bool lv_export_may_write(const lv_export_job *job, const char *path, bool may_replace) {
    return lv_output_is_clear(path, (size_t)(lv_path_name(job->path) - job->path), may_replace) &&
           !lv_inputs_include(job->options.inputs, path);
}

bool lv_export_add_file(lv_export_job *job, const char *path, lv_output_writer *writer, const void *content,
                        lv_error *err) {
    if (lv_inputs_include(job->options.inputs, path))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: is being read, so export will not replace it; give -o another name",
                       path);
    return lv_output_batch_add(&job->files, path, writer, content, err);
}

double lv_export_exact_cell_count(const lv_export_job *job) {
    const lv_region region = job->region;
    const bool has_none = job->options.max_error > 0 || job->options.hidden & LV_KINDS_OF(LV_KIND_TERRAIN);
    return has_none ? 0 : (double)(region.east - region.west) * (region.north - region.south);
}

void lv_export_progress(const lv_export_job *job, double fraction) {
    if (job->options.progress)
        job->options.progress(job->options.user, fraction);
}
