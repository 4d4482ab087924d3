#include "core/cache.h"

#include <stdlib.h>

#include "core/array.h"

// An entry that the current frame has not used, and that may therefore be evicted.
typedef struct candidate {
    uint64_t last_frame, key;
    int kind;
} candidate;

bool lv_cache_add(lv_cache *cache, int kind, uint64_t key, lv_cache_entry *entry) {
    if (!lv_hashmap_put(&cache->items[kind], key, entry)) {
        cache->destroy(cache->context, kind, entry);
        return false;
    }
    entry->last_frame = cache->frame;
    cache->bytes += entry->bytes;
    return true;
}

void lv_cache_evict(lv_cache *cache, int kind, uint64_t key) {
    lv_cache_entry *entry = lv_hashmap_get(&cache->items[kind], key);
    if (!entry)
        return;
    lv_hashmap_remove(&cache->items[kind], key);
    cache->bytes -= entry->bytes;
    cache->destroy(cache->context, kind, entry);
}

static int compare_by_age(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    return a->last_frame != b->last_frame ? LV_ORDER(a->last_frame, b->last_frame) : LV_ORDER(a->kind, b->kind);
}

// Evicts down to 15/16 of the budget, so that the next few frames need not search again.
static void evict_lru(lv_cache *cache) {
    LV_ARRAY(candidate) candidates = {0};
    bool ok = true;
    for (int kind = 0; kind < LV_CACHE_KINDS; kind++) {
        for (size_t i = 0; ok && i < cache->items[kind].capacity; i++) {
            const lv_hashmap_slot slot = cache->items[kind].slots[i];
            const lv_cache_entry *entry = slot.value;
            ok = !entry || !entry->bytes || entry->last_frame == cache->frame ||
                 LV_PUSH(&candidates, (candidate){entry->last_frame, slot.key, kind});
        }
    }
    lv_sort(candidates.items, candidates.count, sizeof(candidate), compare_by_age);
    for (size_t i = 0; ok && i < candidates.count && cache->bytes > cache->budget - cache->budget / 16; i++)
        lv_cache_evict(cache, candidates.items[i].kind, candidates.items[i].key);
    free(candidates.items);
}

void lv_cache_next_frame(lv_cache *cache) {
    if (cache->bytes > cache->budget)
        evict_lru(cache);
    cache->frame++;
}

void lv_cache_evict_kind(lv_cache *cache, int kind) {
    for (size_t i = 0; i < cache->items[kind].capacity; i++) {
        lv_cache_entry *entry = cache->items[kind].slots[i].value;
        if (entry) {
            cache->bytes -= entry->bytes;
            cache->destroy(cache->context, kind, entry);
        }
    }
    lv_hashmap_free(&cache->items[kind], NULL);
}

void lv_cache_free(lv_cache *cache) {
    for (int kind = 0; kind < LV_CACHE_KINDS; kind++)
        lv_cache_evict_kind(cache, kind);
}

// A removal may move a later entry into the slot, so that is looked at again.
void lv_cache_evict_if(lv_cache *cache, int kind, bool (*matches)(const void *context, uint64_t key),
                       const void *context) {
    const lv_hashmap *items = &cache->items[kind];
    for (size_t i = 0; i < items->capacity; i++)
        while (items->slots[i].value && matches(context, items->slots[i].key))
            lv_cache_evict(cache, kind, items->slots[i].key);
}
