// A hash table from 64-bit keys to pointers. Zero is the empty map. It does not own what it points to.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct lv_map_slot {
    uint64_t key;
    void *value; // NULL in an unused slot
} lv_map_slot;

// To visit every entry, go through slots[0 .. capacity) and skip the unused ones.
typedef struct lv_map {
    lv_map_slot *slots;
    size_t count, capacity;
} lv_map;

// NULL when the key is absent.
void *lv_map_get(const lv_map *map, uint64_t key);

// Adds or replaces. `value` may not be NULL. False when memory ran out.
bool lv_map_put(lv_map *map, uint64_t key, void *value);

void lv_map_remove(lv_map *map, uint64_t key);

// Empties the map and keeps its memory.
void lv_map_clear(lv_map *map);

// Calls `free_value`, unless it is NULL, on each value, and leaves the empty map.
void lv_map_free(lv_map *map, void (*free_value)(void *));

// A map used as a set: membership is lv_map_get.
static inline bool lv_map_add_key(lv_map *map, uint64_t key) {
    return lv_map_put(map, key, map);
}
