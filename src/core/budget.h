// What streaming may use. Zero is the default for each.
#pragma once

#include <stddef.h>

enum { LV_DEFAULT_BUDGET_MIB = 96 };

typedef struct lv_budget {
    size_t bytes; // half for landblocks, rooms and models, and half for their meshes and textures in GL
    int threads;  // for each of those halves
} lv_budget;

static inline size_t lv_budget_half(lv_budget budget) {
    return (budget.bytes ? budget.bytes : (size_t)LV_DEFAULT_BUDGET_MIB << 20) / 2;
}
