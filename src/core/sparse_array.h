// An array of 32-bit numbers that any 64-bit key may index, and that is zero wherever nothing has been stored. For keys
// that come in runs, such as serial numbers, it is smaller and faster than a hash map. A zeroed struct is empty.
#pragma once

#include "core/arena.h"
#include "core/hashmap.h"

typedef struct lv_sparse_array {
    lv_hashmap pages;
    lv_arena arena;
} lv_sparse_array;

uint32_t lv_sparse_array_get(const lv_sparse_array *array, uint64_t key);

// False when memory ran out, which never happens for a value of 0.
bool lv_sparse_array_set(lv_sparse_array *array, uint64_t key, uint32_t value);

// Leaves it empty.
void lv_sparse_array_free(lv_sparse_array *array);
