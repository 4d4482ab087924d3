// The grid of an exported heightmap, and the world's heights at its samples. The grid starts at the south-west corner
// of the exported region. It has the terrain's own samples, or resamples its triangles. For an engine, it may be padded
// to the east and north.
#pragma once

#include "tools/export/job.h"

typedef struct lv_height_grid {
    lv_region region;
    int cols, rows;           // in the file
    int land_cols, land_rows; // those that it takes to cover the region. The rest are padding
    lv_vec2 step;             // the terrain's cells from one sample to the next
    lv_vec2 cell;             // the same in metres
    lv_vec3 origin; // the first sample's x and y, and what is added to each height, after the placement's shift
} lv_height_grid;

// Chooses the grid for the job's region, size and engine. Fails if it exceeds a limit.
bool lv_height_grid_plan(const lv_export_job *job, lv_height_grid *grid, lv_error *err);

static inline bool lv_height_grid_is_resampled(const lv_height_grid *grid) {
    return grid->step.x != 1 || grid->step.y != 1;
}

// The position in terrain space of a column and a row from the south. It is clamped to the region.
lv_vec2 lv_height_grid_point(const lv_height_grid *grid, lv_vec2 terrain_cell, double col, double row);

// Reads a grid's heights a row at a time. Rows should be read in order, in either direction.
typedef struct lv_height_reader {
    const lv_terrain *terrain;
    const lv_height_grid *grid;
    int band_side;       // the most rows that are read at once
    int first_row, rows; // that the band holds
    double *band;
    int *gx;
    lv_vec2 *points;
} lv_height_reader;

// The caller frees the reader even on failure. False when memory ran out.
bool lv_height_reader_init(lv_height_reader *reader, const lv_terrain *terrain, const lv_height_grid *grid);
void lv_height_reader_free(lv_height_reader *reader);

// Returns the `land_cols` heights of a row under `land_rows`, counted from the south, with NaN where there is no
// ground. They are valid until the next call.
const double *lv_height_reader_row(lv_height_reader *reader, int row);
