// Growable arrays of any type, and sorting. A zeroed array is empty. The macros evaluate `array` more than once.
//
//     LV_ARRAY(double) heights = {0};
//     if (LV_PUSH(&heights, 12.5) && LV_PUSH(&heights, 3.0))
//         lv_sort_doubles(heights.items, heights.count);
//     free(heights.items);
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define LV_COUNT(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

#define LV_ARRAY(type)                                                                                                 \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

#define LV_ITEM_SIZE(array) sizeof *(array)->items // NOLINT(bugprone-*): an item may well be a pointer

// Makes room for `extra` more items. False when memory ran out, which leaves the array unchanged.
#define LV_RESERVE(array, extra)                                                                                       \
    ((array)->count + (extra) <= (array)->capacity ||                                                                  \
     ((array)->items =                                                                                                 \
          lv_array_grow((array)->items, &(array)->capacity, (array)->count + (extra), LV_ITEM_SIZE(array)),            \
      (array)->count + (extra) <= (array)->capacity))

// Appends one item. False when memory ran out.
#define LV_PUSH(array, ...) (LV_RESERVE(array, 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

// Gives back the room beyond the last item, if it can.
#define LV_SHRINK(array)                                                                                               \
    ((array)->items = lv_array_shrink((array)->items, &(array)->capacity, (array)->count, LV_ITEM_SIZE(array)))
void *lv_array_shrink(void *items, size_t *capacity, size_t count, size_t item_size);

// The slow path of LV_RESERVE. On failure it returns `items` and leaves `capacity` unchanged.
void *lv_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

// Like qsort, but `items` may be NULL if the array is empty.
void lv_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *));

// The index of the first of some sorted items that is not less than `key`, or `count`. `compare` is as for bsearch.
static inline size_t lv_lower_bound(const void *key, const void *items, size_t count, size_t item_size,
                                    int (*compare)(const void *key, const void *item)) {
    size_t low = 0, high = count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare(key, (const char *)items + middle * item_size) > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#define LV_LOWER_BOUND(array, key, compare)                                                                            \
    lv_lower_bound(key, (array)->items, (array)->count, LV_ITEM_SIZE(array), compare)

// Sorts in ascending order.
void lv_sort_doubles(double *numbers, size_t count);

// Three-way comparison: -1, 0 or 1.
#define LV_ORDER(a, b) (((a) > (b)) - ((a) < (b)))
