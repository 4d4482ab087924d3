// The state of one export, which the writer of each format receives.
#pragma once

#include "os/allow_list.h"
#include "os/output.h"
#include "tools/export/export.h"
#include "tools/export/region.h"

typedef struct lv_export_job {
    lv_world *world;
    const char *path;
    lv_export_options options; // `region` and `inputs` are always set
    lv_region region;
    lv_allow_list allowed;
    lv_output_batch files;
} lv_export_job;

// Passes the files that the heights come from to the allow list, which records any that it refuses.
void lv_export_request_height_files(lv_export_job *job);

// The same for the world's map files, and for a server's content.
void lv_export_request_content_files(lv_export_job *job, bool maps, bool spawns);

// Fails if a grid has more samples than a heightmap in memory may.
bool lv_export_check_size(const lv_export_job *job, int cols, int rows, lv_error *err);

// Fails if the allow list has refused any files. The message lists them.
bool lv_export_check_allowed(const lv_export_job *job, lv_error *err);

// Returns true if a file may be written at `path`, which is in or below the folder of the job's own path. It applies
// lv_output_is_clear, and also protects the input files.
bool lv_export_may_write(const lv_export_job *job, const char *path, bool may_replace);

// Writes a file, which is moved into place when the whole export has succeeded. Fails if `path` is an input file.
bool lv_export_add_file(lv_export_job *job, const char *path, lv_output_writer *writer, const void *content,
                        lv_error *err);

// The number of cells whose exact triangles a mesh will contain, so that a huge export can be refused at once. Zero if
// the terrain is decimated or excluded.
double lv_export_exact_cell_count(const lv_export_job *job);

void lv_export_progress(const lv_export_job *job, double fraction);
