// Keeps things of several kinds within one budget, by dropping those that have gone unused the longest.
// What the last frame used is never dropped, whatever it comes to. One thread at a time.
#pragma once

#include "core/hashmap.h"

enum { LV_CACHE_KINDS = 8 };

// The first member of everything that is kept. Set `bytes`.
typedef struct lv_cache_entry {
    size_t bytes;
    uint64_t last_frame;
} lv_cache_entry;

// Set the first three members and leave the rest zero.
typedef struct lv_cache {
    void (*drop)(void *context, int kind, lv_cache_entry *item);
    void *context;
    size_t budget;

    size_t bytes;
    uint64_t frame;
    lv_hashmap items[LV_CACHE_KINDS];
} lv_cache;

// Counts as a use. NULL if it is not there.
static inline void *lv_cache_get(lv_cache *cache, int kind, uint64_t key) {
    lv_cache_entry *item = lv_hashmap_get(&cache->items[kind], key);
    if (item)
        item->last_frame = cache->frame;
    return item;
}

// For one that is not there. When memory ran out it is dropped, and this is false.
bool lv_cache_add(lv_cache *cache, int kind, uint64_t key, lv_cache_entry *item);

// It need not be there.
void lv_cache_evict(lv_cache *cache, int kind, uint64_t key);

// Drops all of one kind.
void lv_cache_evict_kind(lv_cache *cache, int kind);

// Of things that were last used in one frame, lower kinds go first. So one may point to another of a higher kind, if it
// never gets used without it.
void lv_cache_next_frame(lv_cache *cache);

void lv_cache_free(lv_cache *cache);
