// A hash table from 64-bit keys to pointers. Zero is the empty map. It does not own what it points to.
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

// Empties the map and keeps its memory.
void lv_hashmap_clear(lv_hashmap *map);

// Calls `free_value`, unless it is NULL, on each value, and leaves the empty map.
void lv_hashmap_free(lv_hashmap *map, void (*free_value)(void *));

// A map used as a set: membership is lv_hashmap_get.
static inline bool lv_hashmap_add_key(lv_hashmap *map, uint64_t key) {
    return lv_hashmap_put(map, key, map);
}
