// Hands out stretches of a buffer that is kept elsewhere, and takes them back.
#pragma once

#include "core/array.h"

typedef struct lv_span {
    size_t first, count;
} lv_span;

// Zero has handed out nothing, and free(spans.gaps.items) ends it.
typedef struct lv_range_allocator {
    size_t end;             // of the last stretch that is in use
    LV_ARRAY(lv_span) gaps; // in order, and never touching
} lv_range_allocator;

// From the first gap that is large enough, or else from the end.
lv_span lv_range_alloc(lv_range_allocator *spans, size_t count);

// When memory has run out, the stretch is never used again.
void lv_range_release(lv_range_allocator *spans, lv_span span);
