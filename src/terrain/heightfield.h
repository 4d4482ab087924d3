// The heightfield: a grid of height samples, read in patches of 9 x 9. It is a view, and does not own its samples.
// Everything else in terrain/ works on one: the sampler (heights), ray.h (ray casts), the mesher (triangles) and the
// quadtree (LOD).
//
//     lv_patch patch;
//     lv_patch_mesh mesh;
//     if (lv_heightfield_patch(heightfield, lv_grid_block_tile(&heightfield->grid, bx, by), &patch))
//         lv_mesh_patch(&patch, &mesh);
//     const double z = lv_sample_height_or(heightfield, (lv_vec2){110, 26}, NAN);
//
// gx and gy are a sample's column and row in the grid, bx and by a landblock's, and cx and cy a cell's within a patch.
// All count east and north.
#pragma once

#include <float.h>
#include <stddef.h>
#include <stdint.h>

#include "math/vec.h"
#include "terrain/picker.h"

enum {
    LV_BLOCK_SIDE = 8, // cells along a landblock
    LV_BLOCK_CELLS = LV_BLOCK_SIDE * LV_BLOCK_SIDE,
    LV_PATCH_SIDE = LV_BLOCK_SIDE + 1, // samples along a landblock
    LV_PATCH_SAMPLES = LV_PATCH_SIDE * LV_PATCH_SIDE,
    LV_GRID_MAX_SIDE = 1 << 20, // samples
};

// Sample (gx, gy) is at (gx * cell.x, gy * cell.y) metres, and belongs to landblock (gx / 8, gy / 8).
typedef struct lv_grid {
    lv_vec2 cell;
    int first_gx, first_gy; // multiples of 8. Zero, except in a dat world that has only part of the map
    int last_gx, last_gy;   // the map ends exactly here, even in the middle of a landblock
    lv_diagonal_rule diagonals;
} lv_grid;

// Direct access to heights that are in one array of fewer than 2^31 samples, with no voids. The height is offset +
// scale * data[gy * row_stride + gx].
typedef struct lv_heightfield_samples {
    const void *first;
    ptrdiff_t row;
    enum lv_heightfield_type { LV_HEIGHTFIELD_U16, LV_HEIGHTFIELD_I16, LV_HEIGHTFIELD_F32 } type;
    double offset, scale;
} lv_heightfield_samples;

// The raw value at an index, before scale and offset.
static inline float lv_heightfield_stored(const lv_heightfield_samples *samples, ptrdiff_t at) {
    return samples->type == LV_HEIGHTFIELD_F32   ? ((const float *)samples->first)[at]
           : samples->type == LV_HEIGHTFIELD_U16 ? (float)((const uint16_t *)samples->first)[at]
                                                 : (float)((const int16_t *)samples->first)[at];
}

static inline double lv_heightfield_sample(const lv_heightfield_samples *samples, ptrdiff_t at) {
    return samples->offset + samples->scale * lv_heightfield_stored(samples, at);
}

typedef struct lv_heightfield {
    lv_grid grid;

    // Writes the height at each of `cols` columns and `rows` rows to z[row * cols + col], or NaN where there is no
    // terrain. Both lists are ascending, may have repeats, and lie within the grid. Where two landblocks each store a
    // copy of their shared edge, the copy comes from the landblock that the rectangle extends into. Thread-safe.
    void (*read)(void *source, const int *gx, int cols, const int *gy, int rows, double *z);
    void *source;

    lv_heightfield_samples samples; // an optional fast path to the same heights; otherwise zeroed
    const struct lv_pager *pager;   // NULL if the heights are in memory; see pager.h
} lv_heightfield;

// A quadtree node: 8 x 8 cells that are each 2^level samples wide. At level 0 it is one landblock. x and y count tiles
// of that level from the grid's first sample.
typedef struct lv_tile {
    int level, x, y;
} lv_tile;

// The 9 x 9 samples of a tile. Past the end of the map, columns and rows repeat the last one.
typedef struct lv_patch {
    lv_vec2 cell; // the grid's cell size, at any level
    lv_diagonal_rule diagonals;
    int gx[LV_PATCH_SIDE], gy[LV_PATCH_SIDE];
    double z[LV_PATCH_SIDE][LV_PATCH_SIDE]; // [north][east]
} lv_patch;

// A landblock's column and row.
typedef struct lv_block {
    int bx, by;
} lv_block;

// A rectangle of landblocks, both ends included.
typedef struct lv_block_range {
    int first_bx, first_by, last_bx, last_by;
} lv_block_range;

static inline lv_block_range lv_block_range_union(lv_block_range a, lv_block_range b) {
    return (lv_block_range){
        a.first_bx < b.first_bx ? a.first_bx : b.first_bx, a.first_by < b.first_by ? a.first_by : b.first_by,
        a.last_bx > b.last_bx ? a.last_bx : b.last_bx, a.last_by > b.last_by ? a.last_by : b.last_by};
}

static inline bool lv_block_equal(lv_block a, lv_block b) {
    return a.bx == b.bx && a.by == b.by;
}

static inline bool lv_block_range_contains(lv_block_range range, lv_block block) {
    return block.bx >= range.first_bx && block.bx <= range.last_bx && block.by >= range.first_by &&
           block.by <= range.last_by;
}

static inline size_t lv_block_range_count(lv_block_range range) {
    return (size_t)(range.last_bx - range.first_bx + 1) * (size_t)(range.last_by - range.first_by + 1);
}

// Counts column by column.
static inline lv_block lv_block_range_at(lv_block_range range, size_t index) {
    const size_t rows = (size_t)(range.last_by - range.first_by) + 1;
    return (lv_block){range.first_bx + (int)(index / rows), range.first_by + (int)(index % rows)};
}

// The extent of the map, in metres.
lv_rect lv_grid_rect(const lv_grid *grid);

lv_block_range lv_grid_blocks(const lv_grid *grid);

// The landblocks that a rectangle touches. A rectangle that is off the map gets the nearest ones.
lv_block_range lv_grid_blocks_under(const lv_grid *grid, lv_rect rect);

// Returns true if the point belongs to this landblock. Every point, even one off the map, belongs to exactly one.
static inline bool lv_grid_is_in_block(const lv_grid *grid, lv_vec2 point, int bx, int by) {
    const lv_block_range under = lv_grid_blocks_under(grid, (lv_rect){point, point});
    return under.first_bx == bx && under.first_by == by;
}

static inline lv_tile lv_grid_block_tile(const lv_grid *grid, int bx, int by) {
    return (lv_tile){0, bx - grid->first_gx / LV_BLOCK_SIDE, by - grid->first_gy / LV_BLOCK_SIDE};
}

// The one tile that covers the whole map.
lv_tile lv_grid_root(const lv_grid *grid);

// Returns true if any part of the tile is on the map.
static inline bool lv_grid_has_tile(const lv_grid *grid, lv_tile tile) {
    const int cells = LV_BLOCK_SIDE << tile.level;
    return tile.x >= 0 && tile.y >= 0 && tile.x * cells < grid->last_gx - grid->first_gx &&
           tile.y * cells < grid->last_gy - grid->first_gy;
}

// The part of the map that a tile covers, in metres.
lv_rect lv_grid_tile_rect(const lv_grid *grid, lv_tile tile);

// Fills in `count` columns and rows at the tile's stride, starting `start` strides from its corner, clamped to the map.
void lv_grid_tile_samples(const lv_grid *grid, lv_tile tile, int start, int count, int *gx, int *gy);

// A unique hash map key for a tile.
static inline uint64_t lv_tile_key(lv_tile tile) {
    const uint64_t x = (uint32_t)tile.x & 0xFFFFFF, y = (uint32_t)tile.y & 0xFFFFFF;
    return (y << 24 | x) << 8 | (uint8_t)tile.level;
}

// The inverse, for a tile whose x and y are not negative.
static inline lv_tile lv_tile_of_key(uint64_t key) {
    return (lv_tile){(int)(key & 0xFF), (int)(key >> 8 & 0xFFFFFF), (int)(key >> 32)};
}

// `quarter` is 0..3: bit 0 for the east half, bit 1 for the north.
static inline lv_tile lv_tile_child(lv_tile tile, int quarter) {
    return (lv_tile){tile.level - 1, tile.x * 2 + (quarter & 1), tile.y * 2 + (quarter >> 1)};
}

static inline lv_tile lv_tile_parent(lv_tile tile) {
    return (lv_tile){tile.level + 1, tile.x / 2, tile.y / 2};
}

// Reads a tile's samples, with NaN where there is no terrain. False if none of its cells has all four corners.
bool lv_heightfield_patch(const lv_heightfield *heightfield, lv_tile tile, lv_patch *patch);

// Reads the corner heights of the cell whose south-west sample is (gx, gy). False if any has no terrain.
static inline bool lv_heightfield_cell(const lv_heightfield *heightfield, int gx, int gy, double z[LV_CORNERS]) {
    if (heightfield->samples.first) {
        const lv_heightfield_samples samples = heightfield->samples;
        const ptrdiff_t at = gy * samples.row + gx;
        z[LV_SW] = lv_heightfield_sample(&samples, at);
        z[LV_SE] = lv_heightfield_sample(&samples, at + 1);
        z[LV_NE] = lv_heightfield_sample(&samples, at + samples.row + 1);
        z[LV_NW] = lv_heightfield_sample(&samples, at + samples.row);
        return true;
    }
    double rows[4];
    heightfield->read(heightfield->source, (int[]){gx, gx + 1}, 2, (int[]){gy, gy + 1}, 2, rows);
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++)
        z[corner] = rows[2 * lv_corner_north(corner) + lv_corner_east(corner)];
    return !isnan(rows[0] + rows[1] + rows[2] + rows[3]);
}

// The corner heights of the cell `cx` east and `cy` north in a patch.
static inline void lv_patch_corners(const lv_patch *patch, int cx, int cy, double z[LV_CORNERS]) {
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++)
        z[corner] = patch->z[cy + lv_corner_north(corner)][cx + lv_corner_east(corner)];
}

static inline bool lv_patch_has_cell(const lv_patch *patch, int cx, int cy) {
    return !isnan(patch->z[cy][cx] + patch->z[cy][cx + 1] + patch->z[cy + 1][cx] + patch->z[cy + 1][cx + 1]);
}

// Returns true if every sample has terrain.
bool lv_patch_is_whole(const lv_patch *patch);

static inline lv_diagonal lv_patch_diagonal(const lv_patch *patch, int cx, int cy) {
    return lv_pick_diagonal(patch->diagonals, patch->gx[cx], patch->gy[cy]);
}

// A height interval. low > high where there is no terrain.
typedef struct lv_height_span {
    float low, high;
} lv_height_span;

// Bounds the heights of `cells` x `cells` cells of a patch, whose south-west cell is (cx, cy).
static inline lv_height_span lv_patch_span(const lv_patch *patch, int cx, int cy, int cells) {
    double lows[LV_PATCH_SIDE], highs[LV_PATCH_SIDE]; // for each column, so that the loop vectorises
    for (int i = 0; i <= cells; i++) {
        lows[i] = INFINITY;
        highs[i] = -INFINITY;
    }
    for (int j = cy; j <= cy + cells; j++) {
#pragma GCC unroll 1
        for (int i = 0; i <= cells; i++) {
            lows[i] = lv_min(lows[i], patch->z[j][cx + i]);
            highs[i] = lv_max(highs[i], patch->z[j][cx + i]);
        }
    }
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i <= cells; i++) {
        low = lv_min(low, lows[i]);
        high = lv_max(high, highs[i]);
    }
    if (low > high)
        return (lv_height_span){INFINITY, -INFINITY};
    // Widened, so that rounding to float cannot leave a sample outside.
    return (lv_height_span){(float)(low - fabs(low) * FLT_EPSILON), (float)(high + fabs(high) * FLT_EPSILON)};
}

// The part of the map that a patch covers, in metres.
lv_rect lv_patch_rect(const lv_patch *patch);
