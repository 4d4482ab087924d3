// The terrain as a frame sees it: the bounds, the error and the heights of each tile, without ever waiting for a file.
//
// For a terrain in memory that is one quadtree. For a paged one, each frame first chooses pages that cover its view
// with a sample every few pixels, and each page has a quadtree. The choice depends only on the view and on the chosen
// pages themselves, so a finished picture is always the same, and reads no more of the files than it shows. A page that
// is still loading is stood in for by coarser or finer ones.
#pragma once

#include "core/arena.h"
#include "visibility/camera.h"
#include "visibility/page_stream.h"
#include "world/world.h"

enum { LV_MAX_EXACT_PAGES = 4096 }; // in a view that is all at full detail

// It must not be moved while it is open.
typedef struct lv_drawn_terrain {
    const lv_world *world;
    lv_grid grid;
    lv_quadtree *tree; // NULL if the terrain is paged

    lv_page_stream stream;
    lv_hashmap nodes;  // by tile key: the chosen pages, and the tiles above them
    lv_arena arena;    // holds the nodes
    bool is_too_large; // an exact view needs more than LV_MAX_EXACT_PAGES
} lv_drawn_terrain;

// For a terrain in memory, this reads all of it. The caller closes it even on failure.
// It takes ownership of `tree`, which is NULL to have one built or for a paged terrain.
bool lv_drawn_terrain_open(lv_drawn_terrain *terrain, const lv_world *world, lv_budget budget, lv_quadtree *tree,
                           lv_error *err);
void lv_drawn_terrain_close(lv_drawn_terrain *terrain);

// Follows a change of the heights within a rectangle. Call it between frames, while no page is loading.
void lv_drawn_terrain_update(lv_drawn_terrain *terrain, lv_rect changed);

// Chooses the pages of a paged terrain. `max_pixels` is the largest that a sample may be on screen, or 0 for full
// detail. The tiles in `pinned`, which may be NULL, get full detail too. False when memory ran out.
bool lv_drawn_terrain_choose(lv_drawn_terrain *terrain, const lv_view *view, double max_pixels,
                             const lv_hashmap *pinned);

typedef struct lv_drawn_tile {
    lv_aabb bounds;
    double error;                // as in lv_tile_bounds
    const lv_terrain_page *page; // that has its heights. NULL for a terrain in memory
    bool must_split;             // it spans several pages, and cannot be drawn itself
    bool can_split;              // finer heights are at hand
    bool may_have_gaps;
} lv_drawn_tile;

// False for a tile that is off the map, has no terrain, or has no page.
bool lv_drawn_terrain_tile(const lv_drawn_terrain *terrain, lv_tile tile, lv_drawn_tile *drawn);

// The heights of a tile that has this page, which may be NULL.
static inline const lv_heightfield *lv_heights_of_page(const lv_world *world, const lv_terrain_page *page) {
    return page ? &page->heightfield : &lv_world_terrain(world)->heightfield;
}

// The height at a point in terrain space. For a paged terrain it is only as exact as the page there.
double lv_drawn_terrain_height_or(const lv_drawn_terrain *terrain, lv_vec2 point, double otherwise);
