// A heightmap as it is being exported. heights.c writes it, and for an engine adds what the other functions here make.
#pragma once

#include "tools/export/height_grid.h"

// A height is low + step * sample.
typedef struct lv_quantisation {
    double low, step;
} lv_quantisation;

// NaN gives 0.
static inline uint16_t lv_quantise(lv_quantisation scale, double z) {
    return (uint16_t)lv_clamp((z - scale.low) / scale.step + 0.5, 0, UINT16_MAX);
}

typedef struct lv_exported_heights {
    lv_export_job *job;
    lv_height_grid grid;
    lv_height_reader *reader;
    double lowest, highest;
    size_t gap_count;      // samples that have no ground, apart from padding
    lv_quantisation scale; // zero if the file has floats
} lv_exported_heights;

// Unity's importer divides a sample by the first of these, and its terrain holds a height in as many steps as the
// second.
enum { LV_UNITY_SAMPLE_RANGE = 65536, LV_UNITY_STEPS = 32766 };

// ---- engine_objects.c

// Converts a position in the terrain's axes, after the placement's shift, to the engine's axes, unit and origin.
lv_vec3 lv_engine_position(const lv_exported_heights *heights, lv_vec3 point);

typedef struct lv_object_table {
    char *path; // the caller frees it, even on failure
    size_t count;
} lv_object_table;

// Adds the CSV table of the placed objects to the job's files.
bool lv_engine_add_objects(const lv_exported_heights *heights, lv_object_table *table, lv_error *err);

// ---- engine_report.c

void lv_engine_describe(const lv_exported_heights *heights, const lv_object_table *objects, lv_engine_report *report);

// ---- engine_warnings.c

// Warns of each way in which the engine's triangles will differ from the world's. False when memory ran out.
bool lv_engine_warn_of_differences(const lv_exported_heights *heights);
