// The terrain's LOD quadtree. It stores each tile's bounds and geometric error, so that tiles can be culled and
// selected before they are meshed.
#pragma once

#include "core/error.h"
#include "terrain/heightfield.h"

typedef struct lv_quadtree lv_quadtree;

typedef struct lv_tile_bounds {
    lv_aabb bounds; // contains this tile's terrain at every LOD
    // The maximum vertical distance, in metres, between the tile's mesh and the full-resolution triangles. Infinite if
    // part of the tile has no terrain.
    double error;
} lv_tile_bounds;

// Reads all of the terrain once, on every core, and keeps 16 bytes for each landblock.
lv_quadtree *lv_quadtree_build(const lv_heightfield *heightfield, lv_error *err);

// The same, as if the terrain ended at these landblocks.
lv_quadtree *lv_quadtree_build_within(const lv_heightfield *heightfield, lv_block_range blocks, lv_error *err);

// The same for the tiles within `root`, down to level `bottom`, which is taken to have no error.
lv_quadtree *lv_quadtree_build_part(const lv_heightfield *heightfield, lv_tile root, int bottom, lv_error *err);

void lv_quadtree_free(lv_quadtree *tree);

// Follows a change of the heights within a rectangle, in a tree of a whole grid that starts at sample 0, 0. The errors
// stay bounds, but may be looser than a new tree's.
void lv_quadtree_update(lv_quadtree *tree, const lv_heightfield *heightfield, lv_rect changed);

// The one tile that covers the whole tree.
lv_tile lv_quadtree_root(const lv_quadtree *tree);

// False for a tile that is not in the tree, or has no terrain at all.
bool lv_quadtree_bounds(const lv_quadtree *tree, lv_tile tile, lv_tile_bounds *bounds);
