#include "core/array.h"

#include <stdint.h>
#include <stdlib.h>

void *lv_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed > SIZE_MAX / 2 / item_size)
        return items;
    size_t new_capacity = *capacity ? *capacity * 2 : 8;
    if (new_capacity < needed)
        new_capacity = needed;
    void *resized = realloc(items, new_capacity * item_size);
    if (!resized)
        return items;
    *capacity = new_capacity;
    return resized;
}

void *lv_array_shrink(void *items, size_t *capacity, size_t count, size_t item_size) {
    void *shrunk = count && count < *capacity ? realloc(items, count * item_size) : NULL;
    *capacity = shrunk ? count : *capacity;
    return shrunk ? shrunk : items;
}

void lv_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, item_size, compare);
}

static int compare_doubles(const void *a, const void *b) {
    return LV_ORDER(*(const double *)a, *(const double *)b);
}

void lv_sort_doubles(double *numbers, size_t count) {
    lv_sort(numbers, count, sizeof *numbers, compare_doubles);
}
