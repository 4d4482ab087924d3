// One export on its way: what the writer of each format is given.
#pragma once

#include "base/output.h"
#include "export/export.h"
#include "export/window.h"

typedef struct lv_export_job {
    lv_world *world;
    const char *path;
    lv_export_options options; // which always have a region and inputs
    lv_window window;
    lv_output_batch files;
} lv_export_job;

// Fails if `path` is one of the inputs.
bool lv_export_may_write(const lv_export_job *job, const char *path, lv_error *err);

// Checks that, and adds a file to those that are put in place at the end.
bool lv_export_add_file(lv_export_job *job, const char *path, lv_output_writer *writer, const void *content,
                        lv_error *err);

// How many cells a mesh will have the true triangles of, so that a vast one can be refused at once. Zero if it is
// thinned.
double lv_export_true_cells(const lv_export_job *job);

void lv_export_progress(const lv_export_job *job, double share);
