// A hash table from 64-bit keys to pointers. A zeroed map is empty. The map does not own its values.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct lv_hashmap_slot {
    uint64_t key;
    void *value; // NULL in an unused slot
} lv_hashmap_slot;

// To visit every entry, go through slots[0 .. capacity) and skip the unused ones.
typedef struct lv_hashmap {
    lv_hashmap_slot *slots;
    size_t count, capacity;
} lv_hashmap;

// NULL when the key is absent.
void *lv_hashmap_get(const lv_hashmap *map, uint64_t key);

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
