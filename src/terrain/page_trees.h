// The min-max tree of a paged terrain: a small tree for each page, built when a search first comes to it. Nothing is
// known above the pages, so a ray reads every page that it passes over. All functions are thread-safe.
#pragma once

#include "os/shared_cache.h"
#include "terrain/minmax_tree.h"

typedef struct lv_page_tree {
    lv_shared_entry entry;
    lv_minmax_tree *tree; // of a heightfield whose grid is only that page
    bool has_failed;      // some of its heights could not be read
} lv_page_tree;

// The heightfield must outlive them. NULL when memory ran out.
lv_page_trees *lv_page_trees_new(const lv_heightfield *paged);
void lv_page_trees_free(lv_page_trees *trees);

// The height range of a page. Many more of these are kept than trees. x and y count pages, and must be on the map.
lv_height_span lv_page_trees_span(lv_page_trees *trees, int x, int y);

// NULL when memory ran out. Releasing accepts NULL.
lv_page_tree *lv_page_trees_acquire(lv_page_trees *trees, int x, int y);
void lv_page_trees_release(lv_page_trees *trees, lv_page_tree *page);

// Forgets the pages that have these landblocks.
void lv_page_trees_evict(lv_page_trees *trees, lv_block_range range);
