// Meets a quality's triangle budget by leaving out the scenery that is smallest on screen. Culling counts the triangles
// of each size, the budget then sets the cut, and listing skips what is below it.
//
// The cut moves little from one frame to the next, so a streamed frame does not count what was well below the last one.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "math/vec.h"

#define LV_MIN_INSTANCE_PIXELS 0.4 // screen radius under which anything is culled

enum { LV_SIZE_BUCKETS = 96 }; // of radius on screen, eight per doubling

// Zero-initialise it.
typedef struct lv_scenery_budget {
    size_t triangles[LV_SIZE_BUCKETS];
    int first_counted, first_kept; // buckets
    bool is_too_strict;            // smaller scenery than was counted may fit, and the next frame will count more
} lv_scenery_budget;

// A fast logarithm: the exponent and first three mantissa bits of a float give eight buckets per doubling.
static inline int lv_size_bucket_of(float pixels) {
    uint32_t bits, min;
    memcpy(&bits, &pixels, sizeof bits);
    memcpy(&min, &(float){(float)LV_MIN_INSTANCE_PIXELS}, sizeof min);
    return lv_clamp_int((int)(bits >> 20) - (int)(min >> 20), 0, LV_SIZE_BUCKETS - 1);
}

// Begins a frame. Unless `follows_last`, every size is counted.
void lv_scenery_budget_begin(lv_scenery_budget *budget, bool follows_last);

// `pixels` is an instance's radius on screen.
static inline bool lv_scenery_budget_counts(const lv_scenery_budget *budget, float pixels) {
    return lv_size_bucket_of(pixels) >= budget->first_counted;
}

// Sets the cut, so that the scenery above it has at most `max_triangles`.
void lv_scenery_budget_cut(lv_scenery_budget *budget, size_t max_triangles);

static inline bool lv_scenery_budget_keeps(const lv_scenery_budget *budget, float pixels) {
    return lv_size_bucket_of(pixels) >= budget->first_kept;
}
