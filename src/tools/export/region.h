// The part of the land that is exported: a rectangle of whole cells, which a mesh has in square chunks.
#pragma once

#include "world/world.h"

enum {
    LV_CHUNK_CELLS = 128, // along a side: the largest power of two whose vertices 16 bits can number
    LV_CHUNK_SAMPLES = LV_CHUNK_CELLS + 1,
};

// Samples, with both ends included.
typedef struct lv_window {
    int west, south, east, north;
} lv_window;

// The cells that a rectangle of the world reaches into. On turned land that is a box round it. Fails if there are none.
bool lv_window_of_region(const lv_world *world, lv_rect region, lv_window *window, lv_error *err);

// Those of its cells that a rectangle of the land reaches into. If there are none, it has no width or no height.
lv_window lv_window_part(lv_window window, lv_vec2 cell, lv_rect rect);

static inline lv_rect lv_window_rect(lv_window w, lv_vec2 cell) {
    return (lv_rect){{w.west * cell.x, w.south * cell.y}, {w.east * cell.x, w.north * cell.y}};
}

static inline int lv_window_chunks_across(lv_window w) {
    return (w.east - w.west + LV_CHUNK_CELLS - 1) / LV_CHUNK_CELLS;
}

static inline int lv_window_chunks_up(lv_window w) {
    return (w.north - w.south + LV_CHUNK_CELLS - 1) / LV_CHUNK_CELLS;
}

// Chunks are counted row by row from the south-west. Those at the east and north edges may be smaller.
lv_window lv_window_chunk(lv_window window, int index);

// A chunk's heights, [north][east]. Past its edge they repeat.
void lv_window_read_chunk(const lv_land *land, lv_window chunk, double z[LV_CHUNK_SAMPLES][LV_CHUNK_SAMPLES]);
