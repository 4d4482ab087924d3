#include "core/sparse_array.h"

enum { PAGE_ITEMS = 32 };

uint32_t lv_sparse_array_get(const lv_sparse_array *array, uint64_t key) {
    const uint32_t *page = lv_hashmap_get(&array->pages, key / PAGE_ITEMS);
    return page ? page[key % PAGE_ITEMS] : 0;
}

bool lv_sparse_array_set(lv_sparse_array *array, uint64_t key, uint32_t value) {
    uint32_t *page = lv_hashmap_get(&array->pages, key / PAGE_ITEMS);
    if (!page && value) {
        page = lv_arena_alloc(&array->arena, PAGE_ITEMS, sizeof *page);
        if (!page || !lv_hashmap_put(&array->pages, key / PAGE_ITEMS, page))
            return false;
    }
    if (page)
        page[key % PAGE_ITEMS] = value;
    return true;
}

void lv_sparse_array_free(lv_sparse_array *array) {
    lv_hashmap_free(&array->pages, NULL);
    lv_arena_free(&array->arena);
}
