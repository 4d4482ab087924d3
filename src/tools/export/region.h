// The part of the land that is exported: a rectangle of whole cells, which a mesh has in square chunks.
#pragma once

#include "world/world.h"

enum {
    LV_CHUNK_CELLS = 128, // along a side: the largest power of two whose vertices 16 bits can number
    LV_CHUNK_SAMPLES = LV_CHUNK_CELLS + 1,
};

// Samples, with both ends included.
typedef struct lv_region {
    int west, south, east, north;
} lv_region;

// The cells that a rectangle of the world reaches into. On turned land that is a box round it. Fails if there are none.
bool lv_region_of_rect(const lv_world *world, lv_rect region, lv_region *window, lv_error *err);

// Those of its cells that a rectangle of the land reaches into. If there are none, it has no width or no height.
lv_region lv_region_part(lv_region region, lv_vec2 cell, lv_rect rect);

static inline lv_rect lv_region_rect(lv_region w, lv_vec2 cell) {
    return (lv_rect){{w.west * cell.x, w.south * cell.y}, {w.east * cell.x, w.north * cell.y}};
}

static inline int lv_region_chunks_across(lv_region w) {
    return (w.east - w.west + LV_CHUNK_CELLS - 1) / LV_CHUNK_CELLS;
}

static inline int lv_region_chunks_up(lv_region w) {
    return (w.north - w.south + LV_CHUNK_CELLS - 1) / LV_CHUNK_CELLS;
}

// Chunks are counted row by row from the south-west. Those at the east and north edges may be smaller.
lv_region lv_region_chunk(lv_region region, int index);

// A chunk's heights, [north][east]. Past its edge they repeat.
void lv_region_read_chunk(const lv_heightfield *heightfield, lv_region chunk,
                          double z[LV_CHUNK_SAMPLES][LV_CHUNK_SAMPLES]);
