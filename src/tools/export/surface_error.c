#include "tools/export/surface_error.h"

#include <stdlib.h>

#include "os/thread.h"

// The result for one row of chunks.
typedef struct strip {
    double worst;
    lv_vec2 where;
    double cells, visible_cells;
} strip;

typedef struct measurement {
    const lv_heightfield *heightfield;
    const lv_height_grid *grid;
    lv_diagonal_rule diagonals;
    lv_region cells; // of the grid, without its padding
    strip *strips;
} measurement;

static void record(strip *result, double error, lv_vec2 where) {
    if (error > result->worst) {
        result->worst = error;
        result->where = where;
    }
}

// The two ways to split a cell differ by a pyramid, with its apex over the middle.
static void measure_own_cell(const measurement *m, int col, int row, strip *result) {
    const int gx = m->grid->region.west + col, gy = m->grid->region.south + row;
    double z[LV_CORNERS];
    if (!lv_heightfield_cell(m->heightfield, gx, gy, z))
        return;
    const double apex = fabs(lv_pick_facet(lv_pick_diagonal(m->heightfield->grid.diagonals, gx, gy), z, 0.5, 0.5).z -
                             lv_pick_facet(lv_pick_diagonal(m->diagonals, col, row), z, 0.5, 0.5).z);
    const double side = apex > LV_VISIBLE_ERROR ? 1 - LV_VISIBLE_ERROR / apex : 0;
    result->cells++;
    result->visible_cells += side * side;
    record(result, apex, lv_height_grid_point(m->grid, m->heightfield->grid.cell, col + 0.5, row + 0.5));
}

// One cell of a resampled grid.
typedef struct resampled_cell {
    const measurement *m;
    strip *result;
    lv_vec2 corners[LV_CORNERS]; // in the terrain's cells
    double z[LV_CORNERS];
    lv_diagonal diagonal;
} resampled_cell;

// `at` is in the terrain's cells.
static void probe(const resampled_cell *cell, lv_vec2 at) {
    const lv_height_grid *grid = cell->m->grid;
    const lv_heightfield *heightfield = cell->m->heightfield;
    if (at.x > grid->region.east + LV_EDGE_TOLERANCE || at.y > grid->region.north + LV_EDGE_TOLERANCE)
        return;
    const lv_vec2 point = {at.x * heightfield->grid.cell.x, at.y * heightfield->grid.cell.y};
    const lv_vec2 offset = lv_vec2_sub(at, cell->corners[LV_SW]);
    const double z = lv_pick_facet(cell->diagonal, cell->z, offset.x / grid->step.x, offset.y / grid->step.y).z;
    record(cell->result, fabs(z - lv_sample_height_or(heightfield, point, z)), point);
}

// Every edge of the terrain lies on a line where x, y, x + y or x - y is a whole number of cells.
static void probe_edge(const resampled_cell *cell, lv_corner from, lv_corner to) {
    static const lv_vec2 normals[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    const lv_vec2 a = cell->corners[from], along = lv_vec2_sub(cell->corners[to], a);
    for (size_t i = 0; i < LV_COUNT(normals); i++) {
        const double start = lv_vec2_dot(a, normals[i]), span = lv_vec2_dot(along, normals[i]);
        for (int line = (int)floor(start + lv_min(span, 0)) + 1; line < start + lv_max(span, 0); line++)
            probe(cell, lv_vec2_add(a, lv_vec2_scale(along, (line - start) / span)));
    }
}

// Both surfaces are flat between their edges, so the worst is at one of the terrain's samples, or where edges cross.
static void measure_resampled_cell(const measurement *m, int col, int row, strip *result) {
    const lv_height_grid *grid = m->grid;
    resampled_cell cell = {m, result, .diagonal = lv_pick_diagonal(m->diagonals, col, row)};
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++) {
        const int i = col + lv_corner_east(corner), j = row + lv_corner_north(corner);
        cell.corners[corner] = (lv_vec2){grid->region.west + i * grid->step.x, grid->region.south + j * grid->step.y};
        cell.z[corner] =
            lv_sample_height_or(m->heightfield, lv_height_grid_point(grid, m->heightfield->grid.cell, i, j), NAN);
        if (isnan(cell.z[corner]))
            return;
    }
    for (int gy = (int)ceil(cell.corners[LV_SW].y); gy <= cell.corners[LV_NE].y; gy++)
        for (int gx = (int)ceil(cell.corners[LV_SW].x); gx <= cell.corners[LV_NE].x; gx++)
            probe(&cell, (lv_vec2){gx, gy});
    probe_edge(&cell, LV_SW, LV_SE);
    probe_edge(&cell, LV_SW, LV_NW);
    probe_edge(&cell, cell.diagonal == LV_SW_TO_NE ? LV_SW : LV_SE, cell.diagonal == LV_SW_TO_NE ? LV_NE : LV_NW);
    if (row + 1 == m->cells.north)
        probe_edge(&cell, LV_NW, LV_NE);
    if (col + 1 == m->cells.east)
        probe_edge(&cell, LV_SE, LV_NE);
}

// Chunk by chunk, so that a paged terrain's pages are still cached when they are next needed.
static void measure_strip(void *context, int index) {
    const measurement *m = context;
    const int across = lv_region_chunks_across(m->cells);
    const bool is_resampled = lv_height_grid_is_resampled(m->grid);
    strip result = {0};
    for (int i = 0; i < across; i++) {
        const lv_region chunk = lv_region_chunk(m->cells, index * across + i);
        for (int row = chunk.south; row < chunk.north; row++)
            for (int col = chunk.west; col < chunk.east; col++)
                (is_resampled ? measure_resampled_cell : measure_own_cell)(m, col, row, &result);
    }
    m->strips[index] = result;
}

bool lv_surface_error_measure(const lv_heightfield *heightfield, const lv_height_grid *grid, lv_diagonal_rule diagonals,
                              lv_surface_error *error) {
    measurement m = {heightfield, grid, diagonals, {0, 0, grid->land_cols - 1, grid->land_rows - 1}};
    const int count = lv_region_chunks_up(m.cells);
    m.strips = calloc((size_t)count, sizeof *m.strips);
    if (!m.strips)
        return false;
    lv_parallel_for(count, measure_strip, &m);
    strip all = {0};
    for (int i = 0; i < count; i++) {
        record(&all, m.strips[i].worst, m.strips[i].where);
        all.cells += m.strips[i].cells;
        all.visible_cells += m.strips[i].visible_cells;
    }
    free(m.strips);
    *error = (lv_surface_error){all.worst, all.where, all.visible_cells / lv_max(1, all.cells)};
    return true;
}
