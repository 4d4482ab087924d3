// Terrain decimation with a right-triangulated irregular network (RTIN). The vertical error is bounded at every point
// of the surface, and not just at the samples.
//
// Each chunk starts as two right-angled triangles. A triangle whose error is too large is split across its hypotenuse,
// and so is its neighbour across that edge, even in another chunk, so there are no cracks. The smallest triangles are
// half a cell. A cell keeps its own two triangles if even those have too much error, or if it has a cutout, a seam or
// no terrain.
#pragma once

#include "tools/export/region.h"

typedef struct lv_decimation lv_decimation;

// Reads the whole region, on every core, and keeps half a byte for each sample. NULL when memory ran out.
lv_decimation *lv_decimation_plan(const lv_world *world, lv_region region, double max_error);
void lv_decimation_free(lv_decimation *decimation);

// A sample or a cell, counted from a chunk's south-west corner.
typedef struct lv_chunk_point {
    int x, y;
} lv_chunk_point;

typedef struct lv_decimation_visitor {
    void (*triangle)(void *context, const lv_chunk_point corners[3]); // counter-clockwise from above
    void (*exact_cell)(void *context, lv_chunk_point cell);
    void *context;
} lv_decimation_visitor;

// Covers one of the region's chunks exactly once. Safe from any number of threads.
void lv_decimation_visit(const lv_decimation *decimation, lv_region chunk, const lv_decimation_visitor *visitor);
