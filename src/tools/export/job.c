#include "tools/export/job.h"

#include "scene/write.h"

void lv_export_request_height_files(lv_export_job *job) {
    lv_paths files = {0};
    job->allowed.out_of_memory |= !lv_world_list_height_files(job->world, &files);
    lv_allow_list_allows_all(&job->allowed, &files);
    lv_paths_free(&files);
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
