#include "terrain/page_trees.h"

#include <stdlib.h>

#include "core/budget.h"
#include "terrain/pager.h"

enum { TREE_BYTES = LV_HEIGHT_PAGE_SIDE * LV_HEIGHT_PAGE_SIDE * 3 / 4, SPAN_BYTES = 96 }; // with their overheads

struct lv_page_trees {
    const lv_heightfield *paged;
    lv_shared_cache *trees, *spans;
};

typedef struct page_span {
    lv_shared_entry entry;
    lv_height_span span;
    bool has_failed;
} page_span;

static uint64_t key_of(int x, int y) {
    return lv_tile_key((lv_tile){LV_HEIGHT_PAGE_DEPTH, x, y});
}

static void free_tree(void *entry) {
    lv_minmax_tree_free(((lv_page_tree *)entry)->tree);
    free(entry);
}

static void *load_tree(void *context, uint64_t key) {
    const lv_heightfield *paged = ((const lv_page_trees *)context)->paged;
    const int gx = lv_tile_of_key(key).x * LV_HEIGHT_PAGE_SIDE, gy = lv_tile_of_key(key).y * LV_HEIGHT_PAGE_SIDE;
    const lv_grid grid = {paged->grid.cell,
                          gx,
                          gy,
                          lv_clamp_int(gx + LV_HEIGHT_PAGE_SIDE, 0, paged->grid.last_gx),
                          lv_clamp_int(gy + LV_HEIGHT_PAGE_SIDE, 0, paged->grid.last_gy),
                          paged->grid.diagonals};
    const size_t failures = lv_heightfield_failures(paged);
    lv_minmax_tree *tree = lv_minmax_tree_build(&(lv_heightfield){grid, paged->read, paged->source});
    lv_page_tree *page = tree ? malloc(sizeof *page) : NULL;
    if (page)
        *page = (lv_page_tree){{{TREE_BYTES}}, tree, lv_heightfield_failures(paged) != failures};
    else
        lv_minmax_tree_free(tree);
    return page;
}

// What was built from a failed read is not kept, so that each search that needs it fails too.
lv_page_tree *lv_page_trees_acquire(lv_page_trees *trees, int x, int y) {
    lv_page_tree *page = lv_shared_cache_acquire(trees->trees, key_of(x, y));
    if (page && page->has_failed)
        lv_shared_cache_evict(trees->trees, key_of(x, y));
    return page;
}

void lv_page_trees_release(lv_page_trees *trees, lv_page_tree *page) {
    lv_shared_cache_release(trees->trees, page);
}

static void *load_span(void *context, uint64_t key) {
    lv_page_tree *page = lv_page_trees_acquire(context, lv_tile_of_key(key).x, lv_tile_of_key(key).y);
    page_span *loaded = page ? malloc(sizeof *loaded) : NULL;
    if (loaded)
        *loaded = (page_span){{{SPAN_BYTES}}, lv_minmax_tree_span(page->tree, page->tree->top, 0, 0), page->has_failed};
    lv_page_trees_release(context, page);
    return loaded;
}

lv_height_span lv_page_trees_span(lv_page_trees *trees, int x, int y) {
    page_span *page = lv_shared_cache_acquire(trees->spans, key_of(x, y));
    const lv_height_span span = page ? page->span : trees->paged->pager->limits(trees->paged->source);
    if (page && page->has_failed)
        lv_shared_cache_evict(trees->spans, key_of(x, y));
    lv_shared_cache_release(trees->spans, page);
    return span;
}

void lv_page_trees_evict(lv_page_trees *trees, lv_block_range range) {
    for (int y = range.first_by >> LV_HEIGHT_PAGE_DEPTH; y <= range.last_by >> LV_HEIGHT_PAGE_DEPTH; y++) {
        for (int x = range.first_bx >> LV_HEIGHT_PAGE_DEPTH; x <= range.last_bx >> LV_HEIGHT_PAGE_DEPTH; x++) {
            lv_shared_cache_evict(trees->trees, key_of(x, y));
            lv_shared_cache_evict(trees->spans, key_of(x, y));
        }
    }
}

lv_page_trees *lv_page_trees_new(const lv_heightfield *paged) {
    const size_t budget = lv_budget_bytes((lv_budget){0}, LV_BUDGET_PAGE_TREES) / 2;
    lv_page_trees *trees = malloc(sizeof *trees);
    if (trees)
        *trees =
            (lv_page_trees){paged, lv_shared_cache_new((lv_shared_cache_options){load_tree, free_tree, trees, budget}),
                            lv_shared_cache_new((lv_shared_cache_options){load_span, free, trees, budget})};
    if (trees && trees->trees && trees->spans)
        return trees;
    lv_page_trees_free(trees);
    return NULL;
}

void lv_page_trees_free(lv_page_trees *trees) {
    if (!trees)
        return;
    lv_shared_cache_free(trees->trees);
    lv_shared_cache_free(trees->spans);
    free(trees);
}
