// A hash table from 64-bit keys to pointers. A zeroed map is empty. The map does not own its values.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/hash.h"

typedef struct lv_hashmap_slot {
    uint64_t key;
    void *value; // NULL in an unused slot
} lv_hashmap_slot;

// To visit every entry, go through slots[0 .. capacity) and skip the unused ones.
typedef struct lv_hashmap {
    lv_hashmap_slot *slots;
    size_t count, capacity;
} lv_hashmap;

// The map uses open addressing with linear probing. Its capacity is a power of two, and at most half is used.
static inline size_t lv_hashmap_home(const lv_hashmap *map, uint64_t key) {
    return (size_t)lv_hash(key) & (map->capacity - 1);
}

// Returns the slot that holds the key, or the unused slot where it would go. The map must have some capacity.
static inline lv_hashmap_slot *lv_hashmap_find(const lv_hashmap *map, uint64_t key) {
    size_t at = lv_hashmap_home(map, key);
    while (map->slots[at].value && map->slots[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

// NULL when the key is absent.
static inline void *lv_hashmap_get(const lv_hashmap *map, uint64_t key) {
    return map->count ? lv_hashmap_find(map, key)->value : NULL;
}

// Adds or replaces. `value` may not be NULL. False when memory ran out.
bool lv_hashmap_put(lv_hashmap *map, uint64_t key, void *value);

void lv_hashmap_remove(lv_hashmap *map, uint64_t key);

// Removes all entries, and keeps the memory for reuse.
void lv_hashmap_clear(lv_hashmap *map);

// Frees the map and leaves it empty. Calls `free_value`, unless it is NULL, on each value.
void lv_hashmap_free(lv_hashmap *map, void (*free_value)(void *));

// Adds a key to a map that is used as a set. Test membership with lv_hashmap_get.
static inline bool lv_hashmap_add_key(lv_hashmap *map, uint64_t key) {
    return lv_hashmap_put(map, key, map);
}
