// The memory budget (--memory), and the part of it that each lv_cache gets. Every cache takes its limit from here.
#pragma once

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
} lv_budget_use;

// The first two uses share the budget equally. The others come on top of it. They grow with it, but never shrink below
// their size at the default, because their misses are not loaded in the background and would stall the frame.
static inline size_t lv_budget_bytes(lv_budget budget, lv_budget_use use) {
    static const size_t eighths[] = {[LV_BUDGET_STREAM] = 4,
                                     [LV_BUDGET_GPU_MODELS] = 4,
                                     [LV_BUDGET_GPU_TILES] = 3,
                                     [LV_BUDGET_COLLISION] = 8,
                                     [LV_BUDGET_ROOMS] = 8};
    const size_t default_bytes = (size_t)LV_DEFAULT_BUDGET_MIB << 20;
    const size_t min_bytes = use <= LV_BUDGET_GPU_MODELS ? 1 : default_bytes;
    return (budget.bytes < min_bytes ? default_bytes : budget.bytes) / 8 * eighths[use];
}
