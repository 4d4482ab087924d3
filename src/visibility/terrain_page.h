// What is needed to draw one page of a paged terrain: its heights, the bounds and errors of its tiles, and its shading.
// A page is named by the tile that it covers, and its heights are LV_HEIGHT_PAGE_DEPTH levels finer than that.
#pragma once

#include "core/cache.h"
#include "image/image.h"
#include "terrain/excerpt.h"
#include "terrain/quadtree.h"
#include "world/terrain.h"

typedef struct lv_terrain_page {
    lv_cache_entry entry;
    lv_tile tile;
    lv_excerpt heights;         // with a border of one sample
    lv_heightfield heightfield; // a view of those
    lv_quadtree *tree;
    bool has_gaps;
    lv_mipmaps normal_map; // one pixel for each sample, as in normal_map.h
    lv_mipmaps occlusion;  // the same, as in occlusion_map.h. Empty unless it was asked for
} lv_terrain_page;

static inline int lv_terrain_page_level(const lv_terrain_page *page) {
    return page->tile.level - LV_HEIGHT_PAGE_DEPTH;
}

// The heights that a page is made from, which include a margin around it.
lv_window lv_terrain_page_window(const lv_grid *grid, lv_tile tile);

// The x and y of the pages whose heights have this level, and which are made from any within a rectangle.
lv_block_range lv_terrain_pages_seeing(const lv_grid *grid, int level, lv_rect rect);

// Reads the terrain's files. Thread-safe. NULL when memory ran out.
lv_terrain_page *lv_terrain_page_load(const lv_terrain *terrain, lv_tile tile, bool with_occlusion);
void lv_terrain_page_free(lv_terrain_page *page);
