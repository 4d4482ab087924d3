// Quadtree LOD for terrain. It selects tiles that cover each visible part of the map exactly once, as coarsely as the
// quality's screen-space error allows. Skirts hide the cracks between tiles of different levels.
//
// In a streamed frame, tiles are meshed on worker threads, and the selection changes only as their meshes arrive. A
// tile is meshed on the spot only if waiting would show a hole, sink a building, or be off by more than
// LV_MAX_DEFERRED_ERROR: after a jump, or a fast turn.
#pragma once

#include "core/hashmap.h"
#include "visibility/draw_list.h"
#include "visibility/drawn_terrain.h"
#include "visibility/quality.h"
#include "visibility/stream.h"

typedef struct lv_terrain_lod {
    const lv_drawn_terrain *terrain;
    lv_stream *stream;
    lv_grid grid;
    bool has_sides; // they go down to `base`, and may be in view without their tile
    double base;
    bool is_gradual;
    lv_rect range;                   // no tile is selected outside this. Its sides follow landblock edges
    LV_ARRAY(lv_draw_terrain) tiles; // the result: whole tiles, roughly nearest first
    lv_aabb bounds;                  // of those tiles
    lv_hashmap pinned;               // a set of tile keys
    // For each tile key, the page level of its mesh plus one, in this frame and in the previous one.
    lv_hashmap selected, previous_selected;
    lv_hashmap split, previous_split;    // the keys of the tiles that were split in this frame and in the previous one
    size_t splits_left, deferred_splits; // how many more new splits this frame may make, and how many had to wait
    size_t awaited_meshes;               // for any other change
    size_t late_tiles;                   // that could not wait for a worker
} lv_terrain_lod;

static inline lv_terrain_lod lv_terrain_lod_make(const lv_drawn_terrain *terrain, lv_stream *stream) {
    return (lv_terrain_lod){.terrain = terrain, .stream = stream, .grid = terrain->grid};
}

// A split may be deferred to a later frame only if the tile's error is at most this many pixels.
#define LV_MAX_DEFERRED_ERROR 8.0

// Begins a new frame. With `is_gradual`, new splits wait for their meshes, their number is limited, and the nearest are
// made first.
void lv_terrain_lod_reset(lv_terrain_lod *lod, lv_rect range, bool is_gradual);

// The child of a tile to visit first. Front-to-back order lets hills occlude what is behind them before it is shaded.
static inline int lv_nearest_child(const lv_grid *grid, lv_tile tile, lv_vec3 eye) {
    const lv_vec2 split = lv_grid_tile_rect(grid, lv_tile_child(tile, 0)).max;
    return (eye.x > split.x) | (eye.y > split.y) << 1;
}

// Forces full detail under a rectangle for this frame. False when memory ran out.
bool lv_terrain_lod_pin(lv_terrain_lod *lod, lv_rect rect);

// Fills `tiles`. If `quality` is NULL, every tile is a landblock, however far away. False when memory ran out.
bool lv_terrain_lod_select(lv_terrain_lod *lod, const lv_view *view, const lv_quality *quality);

void lv_terrain_lod_free(lv_terrain_lod *lod);
