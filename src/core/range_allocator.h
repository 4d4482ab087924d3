// A first-fit allocator for ranges of a buffer that is stored elsewhere, such as a GL vertex buffer.
#pragma once

#include "core/array.h"

typedef struct lv_span {
    size_t first, count;
} lv_span;

// A zeroed allocator is empty. Free it with free(allocator.gaps.items).
typedef struct lv_range_allocator {
    size_t end;             // of the last allocated range; the buffer must be at least this long
    LV_ARRAY(lv_span) gaps; // the free list: sorted, with adjacent gaps merged
} lv_range_allocator;

// Allocates from the first gap that is large enough, or else by moving `end`.
lv_span lv_range_alloc(lv_range_allocator *allocator, size_t count);

// Returns a range to the free list. If memory ran out, the range is never reused.
void lv_range_release(lv_range_allocator *allocator, lv_span span);
