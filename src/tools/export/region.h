// The part of the terrain that is exported: a rectangle of whole cells. A mesh export divides it into square chunks.
#pragma once

#include "world/world.h"

enum {
    LV_CHUNK_CELLS = 128, // along a side: the largest power of two whose vertices fit 16-bit indices
    LV_CHUNK_SAMPLES = LV_CHUNK_CELLS + 1,
};

// Sample indices. Both ends are included.
typedef struct lv_region {
    int west, south, east, north;
} lv_region;

// Finds the cells that a rectangle in world space overlaps. On rotated terrain, the result is their bounding rectangle.
// Fails if there are none.
bool lv_region_of_rect(const lv_world *world, lv_rect rect, lv_region *region, lv_error *err);

// The cells of `region` that a rectangle in terrain space overlaps. If there are none, the width or the height is zero.
lv_region lv_region_part(lv_region region, lv_vec2 cell, lv_rect rect);

static inline lv_rect lv_region_rect(lv_region region, lv_vec2 cell) {
    return (lv_rect){{region.west * cell.x, region.south * cell.y}, {region.east * cell.x, region.north * cell.y}};
}

static inline int lv_region_chunks_across(lv_region region) {
    return (region.east - region.west + LV_CHUNK_CELLS - 1) / LV_CHUNK_CELLS;
}

static inline int lv_region_chunks_up(lv_region region) {
    return (region.north - region.south + LV_CHUNK_CELLS - 1) / LV_CHUNK_CELLS;
}

// Chunks are numbered row by row from the south-west. Those at the east and north edges may be smaller.
lv_region lv_region_chunk(lv_region region, int index);

// Reads a chunk's heights as [north][east]. Beyond the edge of a small chunk, the last height is repeated.
void lv_region_read_chunk(const lv_heightfield *heightfield, lv_region chunk,
                          double z[LV_CHUNK_SAMPLES][LV_CHUNK_SAMPLES]);
