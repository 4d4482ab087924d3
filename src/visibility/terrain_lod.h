// Chooses the tiles that make up the land in a picture: each part of the visible map exactly once, as coarse as the
// quality allows.
#pragma once

#include "core/hashmap.h"
#include "terrain/quadtree.h"
#include "visibility/draw_list.h"
#include "visibility/quality.h"

// Set the first two members and leave the rest zero.
typedef struct lv_terrain_lod {
    const lv_quadtree *tree;
    lv_grid grid;
    lv_rect range;                   // no land is chosen outside it. Its sides run along landblocks
    LV_ARRAY(lv_draw_terrain) tiles; // the result: whole tiles, roughly nearest first
    lv_aabb bounds;                  // of those
    lv_hashmap pinned, chosen;       // tile keys
    lv_hashmap split, split_before;  // likewise: in this picture, and in the last
    size_t budget, put_off;          // of new splits: how many more there may be, and how many must wait
} lv_terrain_lod;

// Pixels by which a tile whose split is put off may stray.
#define LV_INTERIM_ERROR 8.0

// Begins another picture. With `is_gradual` it will have only so many tiles that the last did not, nearest first.
void lv_terrain_lod_reset(lv_terrain_lod *lod, lv_rect range, bool is_gradual);

// The one of a tile's children to visit first, so that hills hide what is behind them before it is shaded.
static inline int lv_nearest_quarter(const lv_grid *grid, lv_tile tile, lv_vec3 eye) {
    const lv_vec2 split = lv_grid_tile_rect(grid, lv_tile_child(tile, 0)).max;
    return (eye.x > split.x) | (eye.y > split.y) << 1;
}

// Demands landblocks, not coarser tiles, under a rectangle. Both this and the next are false when memory ran out.
bool lv_terrain_lod_pin(lv_terrain_lod *lod, lv_rect rect);

// With `quality` NULL every tile is a landblock, however far.
bool lv_terrain_lod_select(lv_terrain_lod *lod, const lv_view *view, const lv_quality *quality);

void lv_terrain_lod_free(lv_terrain_lod *lod);
