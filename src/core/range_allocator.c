#include "core/range_allocator.h"

#include <string.h>

static void remove_gap(lv_range_allocator *spans, size_t at) {
    memmove(&spans->gaps.items[at], &spans->gaps.items[at + 1], (--spans->gaps.count - at) * sizeof(lv_span));
}

lv_span lv_range_alloc(lv_range_allocator *spans, size_t count) {
    for (size_t at = 0; at < spans->gaps.count; at++) {
        const lv_span gap = spans->gaps.items[at];
        if (gap.count < count)
            continue;
        spans->gaps.items[at] = (lv_span){gap.first + count, gap.count - count};
        if (gap.count == count)
            remove_gap(spans, at);
        return (lv_span){gap.first, count};
    }
    spans->end += count;
    return (lv_span){spans->end - count, count};
}

void lv_range_release(lv_range_allocator *spans, lv_span span) {
    if (!span.count || !LV_RESERVE(&spans->gaps, 1))
        return;
    lv_span *gaps = spans->gaps.items;
    size_t at = 0;
    while (at < spans->gaps.count && gaps[at].first < span.first)
        at++;
    if (at < spans->gaps.count && gaps[at].first == span.first + span.count) {
        span.count += gaps[at].count;
        remove_gap(spans, at);
    }
    if (at && gaps[at - 1].first + gaps[at - 1].count == span.first) {
        at--;
        span = (lv_span){gaps[at].first, gaps[at].count + span.count};
        remove_gap(spans, at);
    }
    if (span.first + span.count == spans->end) {
        spans->end = span.first;
        return;
    }
    memmove(&gaps[at + 1], &gaps[at], (spans->gaps.count++ - at) * sizeof(lv_span));
    gaps[at] = span;
}
