// Fewer triangles for the ground, with a true bound on how far they stray from it, up or down, at every point.
//
// Each chunk starts as two right-angled triangles. One that strays too far is halved across its longest side, and so is
// its neighbour on that side, in whichever chunk, so there is never a crack. The smallest are half a cell. Where even
// those stray, or a cell has a cut, a seam or no land, the cell keeps its own two triangles.
#pragma once

#include "tools/export/region.h"

typedef struct lv_decimation lv_decimation;

// Reads all of the window, on every core, and keeps half a byte for each sample. NULL when memory ran out.
lv_decimation *lv_decimation_plan(const lv_world *world, lv_region region, double max_error);
void lv_decimation_free(lv_decimation *decimation);

// Samples or cells from a chunk's south-west corner.
typedef struct lv_chunk_point {
    int x, y;
} lv_chunk_point;

typedef struct lv_decimation_visitor {
    void (*triangle)(void *context, const lv_chunk_point corners[3]); // counter-clockwise from above
    void (*true_cell)(void *context, lv_chunk_point cell);
    void *context;
} lv_decimation_visitor;

// Covers one of the window's chunks exactly once. Safe from any number of threads.
void lv_decimation_visit(const lv_decimation *decimation, lv_region chunk, const lv_decimation_visitor *visitor);
