// One export on its way: what the writer of each format is given.
#pragma once

#include "os/allow_list.h"
#include "os/output.h"
#include "tools/export/export.h"
#include "tools/export/region.h"

typedef struct lv_export_job {
    lv_world *world;
    const char *path;
    lv_export_options options; // which always have a region and inputs
    lv_region region;
    lv_allow_list allowed;
    lv_output_batch files;
} lv_export_job;

// Asks the allow list about the files that the heights come from.
void lv_export_ask_for_heights(lv_export_job *job);

// Fails, and lists the files, if the allow list has refused any.
bool lv_export_check_allowed(const lv_export_job *job, lv_error *err);

// Whether a file may be written at `path`, which is in or below the folder of the job's own, as lv_output_is_clear has
// it. None of the inputs is replaced.
bool lv_export_is_clear(const lv_export_job *job, const char *path, bool may_replace);

// Adds a file to those that are put in place at the end. It fails for one of the inputs.
bool lv_export_add_file(lv_export_job *job, const char *path, lv_output_writer *writer, const void *content,
                        lv_error *err);

// How many cells a mesh will have the true triangles of, so that a vast one can be refused at once. Zero if it is
// thinned.
double lv_export_true_cells(const lv_export_job *job);

void lv_export_progress(const lv_export_job *job, double fraction);
