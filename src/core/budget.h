// The memory budget (--memory), and the part of it that each lv_cache gets. Every cache takes its limit from here.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { LV_DEFAULT_BUDGET_MIB = 96 };

// A zero member selects its default.
typedef struct lv_budget {
    size_t bytes;
    int threads; // worker threads for streaming; the same number again decode textures
} lv_budget;

typedef enum lv_budget_use {
    LV_BUDGET_STREAM,     // landblocks, interiors and models, for drawing
    LV_BUDGET_GPU_MODELS, // meshes and textures in GL
    LV_BUDGET_GPU_TILES,  // terrain meshes in GL
    LV_BUDGET_COLLISION,  // colliders, models and their BVHs, for rays and bodies
    LV_BUDGET_ROOMS,      // interiors, for rays and bodies

    // These are only for terrain that is read on demand.
    LV_BUDGET_HEIGHT_PAGES, // exact heights
    LV_BUDGET_OVERVIEWS,    // coarse heights
    LV_BUDGET_TILE_FILES,   // tiles that had to be decoded whole
    LV_BUDGET_DRAWN_PAGES,  // heights and shading, for drawing
    LV_BUDGET_GPU_PAGES,    // that shading in GL
    LV_BUDGET_PAGE_TREES,   // min-max trees, for rays. Their cache always has the default size
} lv_budget_use;

// The first two uses share the budget equally, and paged terrain takes as much again. The others come on top of that.
// They grow with the budget, but never shrink below their size at the default, because their misses are not loaded in
// the background and would stall the frame.
static inline size_t lv_budget_bytes(lv_budget budget, lv_budget_use use) {
    static const size_t sixteenths[] = {
        [LV_BUDGET_STREAM] = 8,     [LV_BUDGET_GPU_MODELS] = 8, [LV_BUDGET_GPU_TILES] = 7,
        [LV_BUDGET_COLLISION] = 16, [LV_BUDGET_ROOMS] = 16,     [LV_BUDGET_HEIGHT_PAGES] = 3,
        [LV_BUDGET_OVERVIEWS] = 1,  [LV_BUDGET_TILE_FILES] = 4, [LV_BUDGET_DRAWN_PAGES] = 6,
        [LV_BUDGET_GPU_PAGES] = 2,  [LV_BUDGET_PAGE_TREES] = 4};
    const size_t default_bytes = (size_t)LV_DEFAULT_BUDGET_MIB << 20;
    const bool has_minimum = use >= LV_BUDGET_GPU_TILES && use <= LV_BUDGET_ROOMS;
    return (budget.bytes < (has_minimum ? default_bytes : 1) ? default_bytes : budget.bytes) / 16 * sixteenths[use];
}
