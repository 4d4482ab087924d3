#include "terrain/sampler.h"

#include <stdlib.h>

#include "terrain/pager.h"

// A position along one grid axis.
typedef struct cell_coord {
    int cell;
    double fraction; // 0..1 across the cell
} cell_coord;

// Splits a position, in cells, on an axis from sample `first` to `last`. The far edge belongs to the last cell. False
// if the position is off the axis.
static inline bool locate(double position, int first, int last, cell_coord *found) {
    found->cell = (int)lv_clamp(position, first, last - 1);
    found->fraction = lv_clamp(position - found->cell, 0, 1);
    return fabs(position - found->cell - found->fraction) <= LV_EDGE_TOLERANCE;
}

static inline bool ground_in_cell(lv_diagonal diagonal, const double z[LV_CORNERS], lv_vec2 cell, cell_coord x,
                                  cell_coord y, lv_ground *ground) {
    if (isnan(z[LV_SW] + z[LV_SE] + z[LV_NE] + z[LV_NW]))
        return false;
    const lv_facet facet = lv_pick_facet(diagonal, z, x.fraction, y.fraction);
    *ground =
        (lv_ground){facet.z, lv_vec3_normalise((lv_vec3){-facet.rise_east / cell.x, -facet.rise_north / cell.y, 1})};
    return true;
}

bool lv_cell_point_of(const lv_grid *grid, lv_vec2 point, lv_cell_point *cell) {
    cell_coord x, y;
    const bool has_x = locate(point.x / grid->cell.x, grid->first_gx, grid->last_gx, &x);
    const bool has_y = locate(point.y / grid->cell.y, grid->first_gy, grid->last_gy, &y);
    *cell = (lv_cell_point){x.cell, y.cell, x.fraction, y.fraction};
    return has_x && has_y;
}

bool lv_sample_block(const lv_patch *block, lv_vec2 local, lv_ground *ground) {
    cell_coord x, y;
    if (!locate(local.x / block->cell.x, 0, block->gx[LV_BLOCK_SIDE] - block->gx[0], &x) ||
        !locate(local.y / block->cell.y, 0, block->gy[LV_BLOCK_SIDE] - block->gy[0], &y))
        return false;
    double z[LV_CORNERS];
    lv_patch_corners(block, x.cell, y.cell, z);
    return ground_in_cell(lv_patch_diagonal(block, x.cell, y.cell), z, block->cell, x, y, ground);
}

bool lv_sample_bytes(const uint8_t bytes[LV_PATCH_SAMPLES], const float table[256], int bx, int by, lv_vec2 local,
                     lv_ground *ground) {
    const lv_vec2 cell = {LV_STANDARD_CELL, LV_STANDARD_CELL};
    cell_coord x, y;
    if (!locate(local.x / cell.x, 0, LV_BLOCK_SIDE, &x) || !locate(local.y / cell.y, 0, LV_BLOCK_SIDE, &y))
        return false;
    double z[LV_CORNERS];
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++)
        z[corner] = table[bytes[LV_PATCH_SIDE * (x.cell + lv_corner_east(corner)) + y.cell + lv_corner_north(corner)]];
    const lv_diagonal diagonal =
        lv_pick_diagonal(LV_DIAGONALS_GAME, bx * LV_BLOCK_SIDE + x.cell, by * LV_BLOCK_SIDE + y.cell);
    return ground_in_cell(diagonal, z, cell, x, y, ground);
}

static inline bool sample_cell(const lv_heightfield *heightfield, cell_coord x, cell_coord y, lv_ground *ground) {
    double z[LV_CORNERS];
    return lv_heightfield_cell(heightfield, x.cell, y.cell, z) &&
           ground_in_cell(lv_pick_diagonal(heightfield->grid.diagonals, x.cell, y.cell), z, heightfield->grid.cell, x,
                          y, ground);
}

// The same position in the neighbouring cell, if it is on their shared edge. Otherwise it is unchanged.
static cell_coord across_edge(cell_coord at, int first, int last) {
    return at.fraction <= LV_EDGE_TOLERANCE && at.cell > first          ? (cell_coord){at.cell - 1, 1}
           : at.fraction >= 1 - LV_EDGE_TOLERANCE && at.cell + 1 < last ? (cell_coord){at.cell + 1, 0}
                                                                        : at;
}

bool lv_sample_heightfield(const lv_heightfield *heightfield, lv_vec2 point, lv_ground *ground) {
    const lv_grid *grid = &heightfield->grid;
    cell_coord x, y;
    if (!locate(point.x / grid->cell.x, grid->first_gx, grid->last_gx, &x) ||
        !locate(point.y / grid->cell.y, grid->first_gy, grid->last_gy, &y))
        return false;
    if (sample_cell(heightfield, x, y, ground))
        return true;
    // On a cell's edge the point is also in the neighbouring cell, which may exist.
    const cell_coord other_x = across_edge(x, grid->first_gx, grid->last_gx),
                     other_y = across_edge(y, grid->first_gy, grid->last_gy);
    return (other_x.cell != x.cell && sample_cell(heightfield, other_x, y, ground)) ||
           (other_y.cell != y.cell && sample_cell(heightfield, x, other_y, ground)) ||
           (other_x.cell != x.cell && other_y.cell != y.cell && sample_cell(heightfield, other_x, other_y, ground));
}

// A triangle of a contiguous heightfield: the sample indices of its right angle and of the ends of its two legs.
typedef struct triangle_samples {
    lv_right_angle angle;
    int at, in_row, in_column;
} triangle_samples;

static inline triangle_samples triangle_under(lv_diagonal_rule diagonals, int row, cell_coord x, cell_coord y) {
    const lv_right_angle a = lv_pick_right_angle(lv_pick_diagonal(diagonals, x.cell, y.cell), x.fraction, y.fraction);
    const int corner = y.cell * row + x.cell, north = -a.north & row;
    return (triangle_samples){a, corner + north + a.east, corner + north + 1 - a.east, corner + row - north + a.east};
}

double lv_sample_height_or(const lv_heightfield *heightfield, lv_vec2 point, double otherwise) {
    const lv_heightfield_samples *samples = &heightfield->samples;
    const lv_vec2 at = {point.x / heightfield->grid.cell.x, point.y / heightfield->grid.cell.y};
    if (!(samples->first && at.x >= 0 && at.y >= 0 && at.x < heightfield->grid.last_gx &&
          at.y < heightfield->grid.last_gy)) {
        lv_ground ground;
        return lv_sample_heightfield(heightfield, point, &ground) ? ground.z : otherwise;
    }
    const cell_coord x = {(int)at.x, at.x - (int)at.x}, y = {(int)at.y, at.y - (int)at.y};
    const triangle_samples triangle = triangle_under(heightfield->grid.diagonals, (int)samples->row, x, y);
    return lv_facet_at(triangle.angle, lv_heightfield_sample(samples, triangle.at),
                       lv_heightfield_sample(samples, triangle.in_row),
                       lv_heightfield_sample(samples, triangle.in_column), x.fraction, y.fraction)
        .z;
}

enum { BATCH = 64 };

// Function multiversioning: adds an AVX2 clone that gives identical results. The loader selects the clone before
// ThreadSanitizer has started, so that build goes without.
#if defined __x86_64__ && defined __GLIBC__ && !defined __clang__ && !defined __SANITIZE_THREAD__
#define ALSO_FOR_AVX2 __attribute__((flatten, target_clones("avx2", "default")))
#else
#define ALSO_FOR_AVX2
#endif

typedef struct batch {
    int east[BATCH], north[BATCH], corners[3][BATCH];
    double s[BATCH], t[BATCH]; // NaN off the map
    float stored[3][BATCH];
} batch;

// The compiler vectorises this loop and the one in find_heights.
static void find_triangles(const lv_heightfield *heightfield, const lv_vec2 *points, batch *restrict b) {
    const lv_grid grid = heightfield->grid;
    const int row = (int)heightfield->samples.row;
    for (int i = 0; i < BATCH; i++) {
        cell_coord x, y;
        const bool is_in_width = locate(points[i].x / grid.cell.x, 0, grid.last_gx, &x);
        const bool is_in_height = locate(points[i].y / grid.cell.y, 0, grid.last_gy, &y);
        const triangle_samples triangle = triangle_under(grid.diagonals, row, x, y);
        b->east[i] = triangle.angle.east;
        b->north[i] = triangle.angle.north;
        b->corners[0][i] = triangle.at;
        b->corners[1][i] = triangle.in_row;
        b->corners[2][i] = triangle.in_column;
        b->s[i] = is_in_width ? x.fraction : NAN;
        b->t[i] = is_in_height ? y.fraction : NAN;
    }
}

// Gathers one batch's corner samples while prefetching the next batch's. Inlined with a constant type.
static inline void read_corners_as(lv_heightfield_samples samples, enum lv_heightfield_type type, batch *b,
                                   const batch *next) {
    const ptrdiff_t size = type == LV_HEIGHTFIELD_F32 ? sizeof(float) : sizeof(uint16_t);
    samples.type = type;
    for (int i = 0; i < BATCH; i++) {
        __builtin_prefetch((const char *)samples.first + next->corners[0][i] * size, 0, 1);
        __builtin_prefetch((const char *)samples.first + next->corners[2][i] * size, 0, 1);
        for (int k = 0; k < 3; k++)
            b->stored[k][i] = lv_heightfield_stored(&samples, b->corners[k][i]);
    }
}

static void find_heights(lv_heightfield_samples samples, batch *b, const batch *next, double *restrict heights) {
    if (samples.type == LV_HEIGHTFIELD_F32)
        read_corners_as(samples, LV_HEIGHTFIELD_F32, b, next);
    else if (samples.type == LV_HEIGHTFIELD_U16)
        read_corners_as(samples, LV_HEIGHTFIELD_U16, b, next);
    else
        read_corners_as(samples, LV_HEIGHTFIELD_I16, b, next);
    for (int i = 0; i < BATCH; i++) {
        double z[3];
        for (int k = 0; k < 3; k++)
            z[k] = samples.offset + samples.scale * b->stored[k][i];
        heights[i] = lv_facet_at((lv_right_angle){b->east[i], b->north[i]}, z[0], z[1], z[2], b->s[i], b->t[i]).z;
    }
}

// `count` is the number of whole batches, and at least 1.
ALSO_FOR_AVX2 static void sample_batches(const lv_heightfield *heightfield, const lv_vec2 *points, size_t count,
                                         double *heights) {
    batch b[2];
    find_triangles(heightfield, points, &b[0]);
    for (size_t i = 0; i < count; i++) {
        const size_t next = i + 1 < count ? i + 1 : i;
        if (next > i)
            find_triangles(heightfield, points + next * BATCH, &b[next % 2]);
        find_heights(heightfield->samples, &b[i % 2], &b[next % 2], heights + i * BATCH);
    }
}

void lv_sample_heights(const lv_heightfield *heightfield, const lv_vec2 *points, size_t count, double *heights) {
    const size_t batches = heightfield->samples.first ? count / BATCH : 0;
    if (batches)
        sample_batches(heightfield, points, batches, heights);
    size_t *order = lv_page_order(heightfield, points, count);
    for (size_t n = batches * BATCH; n < count; n++) {
        const size_t i = order ? order[n] : n;
        heights[i] = lv_sample_height_or(heightfield, points[i], NAN);
    }
    free(order);
}
