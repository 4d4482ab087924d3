#include "core/range_allocator.h"

#include <string.h>

static void remove_gap(lv_range_allocator *allocator, size_t at) {
    memmove(&allocator->gaps.items[at], &allocator->gaps.items[at + 1],
            (--allocator->gaps.count - at) * sizeof(lv_span));
}

lv_span lv_range_alloc(lv_range_allocator *allocator, size_t count) {
    for (size_t at = 0; at < allocator->gaps.count; at++) {
        const lv_span gap = allocator->gaps.items[at];
        if (gap.count < count)
            continue;
        allocator->gaps.items[at] = (lv_span){gap.first + count, gap.count - count};
        if (gap.count == count)
            remove_gap(allocator, at);
        return (lv_span){gap.first, count};
    }
    allocator->end += count;
    return (lv_span){allocator->end - count, count};
}

void lv_range_release(lv_range_allocator *allocator, lv_span span) {
    if (!span.count || !LV_RESERVE(&allocator->gaps, 1))
        return;
    lv_span *gaps = allocator->gaps.items;
    size_t at = 0;
    while (at < allocator->gaps.count && gaps[at].first < span.first)
        at++;
    if (at < allocator->gaps.count && gaps[at].first == span.first + span.count) {
        span.count += gaps[at].count;
        remove_gap(allocator, at);
    }
    if (at && gaps[at - 1].first + gaps[at - 1].count == span.first) {
        at--;
        span = (lv_span){gaps[at].first, gaps[at].count + span.count};
        remove_gap(allocator, at);
    }
    if (span.first + span.count == allocator->end) {
        allocator->end = span.first;
        return;
    }
    memmove(&gaps[at + 1], &gaps[at], (allocator->gaps.count++ - at) * sizeof(lv_span));
    gaps[at] = span;
}
