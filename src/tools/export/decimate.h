// Fewer triangles for the ground, with a true bound on how far they stray from it, up or down, at every point.
//
// Each chunk starts as two right-angled triangles. One that strays too far is halved across its longest side, and so is
// its neighbour on that side, in whichever chunk, so there is never a crack. The smallest are half a cell. Where even
// those stray, or a cell has a cut, a seam or no land, the cell keeps its own two triangles.
#pragma once

#include "tools/export/region.h"

typedef struct lv_thinning lv_thinning;

// Reads all of the window, on every core, and keeps half a byte for each sample. NULL when memory ran out.
lv_thinning *lv_thinning_plan(const lv_world *world, lv_window window, double max_error);
void lv_thinning_free(lv_thinning *thinning);

// Samples or cells from a chunk's south-west corner.
typedef struct lv_chunk_point {
    int x, y;
} lv_chunk_point;

typedef struct lv_thinning_visitor {
    void (*triangle)(void *context, const lv_chunk_point corners[3]); // counter-clockwise from above
    void (*true_cell)(void *context, lv_chunk_point cell);
    void *context;
} lv_thinning_visitor;

// Covers one of the window's chunks exactly once. Safe from any number of threads.
void lv_thinning_visit(const lv_thinning *thinning, lv_window chunk, const lv_thinning_visitor *visitor);
