#include "export/job.h"

bool lv_export_may_write(const lv_export_job *job, const char *path, lv_error *err) {
    return !lv_inputs_include(job->options.inputs, path) ||
           LV_FAIL(err, LV_ERROR_USAGE, "%s: is being read, so export will not replace it; give -o another name", path);
}

bool lv_export_add_file(lv_export_job *job, const char *path, lv_output_writer *writer, const void *content,
                        lv_error *err) {
    return lv_export_may_write(job, path, err) && lv_output_batch_add(&job->files, path, writer, content, err);
}

double lv_export_true_cells(const lv_export_job *job) {
    const lv_window w = job->window;
    const bool has_none = job->options.max_error > 0 || job->options.left_out & LV_KINDS_OF(LV_KIND_TERRAIN);
    return has_none ? 0 : (double)(w.east - w.west) * (w.north - w.south);
}

void lv_export_progress(const lv_export_job *job, double share) {
    if (job->options.progress)
        job->options.progress(job->options.user, share);
}
