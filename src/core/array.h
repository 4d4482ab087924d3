// Growable arrays of any type. Zero is the empty array, and free(array.items) ends it.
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

// Makes room for `extra` more items. False when memory ran out, and then the array is as it was.
#define LV_RESERVE(array, extra)                                                                                       \
    ((array)->count + (extra) <= (array)->capacity ||                                                                  \
     ((array)->items =                                                                                                 \
          lv_array_grow((array)->items, &(array)->capacity, (array)->count + (extra), LV_ITEM_SIZE(array)),            \
      (array)->count + (extra) <= (array)->capacity))

// Appends one item. False when memory ran out.
#define LV_PUSH(array, ...) (LV_RESERVE(array, 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

// For LV_RESERVE. On failure it returns `items` and leaves `capacity` alone.
void *lv_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

// qsort, but an empty array may be NULL.
void lv_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *));

// Smallest first.
void lv_sort_numbers(double *numbers, size_t count);

// -1, 0 or 1, for comparison functions.
#define LV_ORDER(a, b) (((a) > (b)) - ((a) < (b)))
