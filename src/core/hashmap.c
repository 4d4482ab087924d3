#include "core/hashmap.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static bool grow(lv_hashmap *map) {
    lv_hashmap larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value)
            *lv_hashmap_find(&larger, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = larger;
    return true;
}

bool lv_hashmap_put(lv_hashmap *map, uint64_t key, void *value) {
    assert(value);
    if (map->count >= map->capacity / 2 && !grow(map))
        return false;
    lv_hashmap_slot *slot = lv_hashmap_find(map, key);
    map->count += !slot->value;
    *slot = (lv_hashmap_slot){key, value};
    return true;
}

void lv_hashmap_remove(lv_hashmap *map, uint64_t key) {
    if (!lv_hashmap_get(map, key))
        return;
    // Backward-shift deletion: later entries move back into the gap, unless that would put them before their home slot.
    const size_t mask = map->capacity - 1;
    size_t gap = (size_t)(lv_hashmap_find(map, key) - map->slots);
    for (size_t at = (gap + 1) & mask; map->slots[at].value; at = (at + 1) & mask) {
        if (((at - lv_hashmap_home(map, map->slots[at].key)) & mask) >= ((at - gap) & mask)) {
            map->slots[gap] = map->slots[at];
            gap = at;
        }
    }
    map->slots[gap].value = NULL;
    map->count--;
}

void lv_hashmap_clear(lv_hashmap *map) {
    if (map->count)
        memset(map->slots, 0, map->capacity * sizeof *map->slots);
    map->count = 0;
}

void lv_hashmap_free(lv_hashmap *map, void (*free_value)(void *)) {
    for (size_t i = 0; free_value && i < map->capacity; i++)
        if (map->slots[i].value)
            free_value(map->slots[i].value);
    free(map->slots);
    *map = (lv_hashmap){0};
}
