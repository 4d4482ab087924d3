#include "core/cache.h"

#include <stdlib.h>

#include "core/array.h"

typedef struct idler {
    uint64_t last_frame, key;
    int kind;
} idler;

bool lv_cache_add(lv_cache *cache, int kind, uint64_t key, lv_cache_entry *item) {
    if (!lv_hashmap_put(&cache->items[kind], key, item)) {
        cache->destroy(cache->context, kind, item);
        return false;
    }
    item->last_frame = cache->frame;
    cache->bytes += item->bytes;
    return true;
}

void lv_cache_evict(lv_cache *cache, int kind, uint64_t key) {
    lv_cache_entry *item = lv_hashmap_get(&cache->items[kind], key);
    if (!item)
        return;
    lv_hashmap_remove(&cache->items[kind], key);
    cache->bytes -= item->bytes;
    cache->destroy(cache->context, kind, item);
}

static int older_first(const void *first, const void *second) {
    const idler *a = first, *b = second;
    return a->last_frame != b->last_frame ? LV_ORDER(a->last_frame, b->last_frame) : LV_ORDER(a->kind, b->kind);
}

// It goes a little under the budget, so that the next few frames need not search again.
static void make_room(lv_cache *cache) {
    LV_ARRAY(idler) idlers = {0};
    bool ok = true;
    for (int kind = 0; kind < LV_CACHE_KINDS; kind++) {
        for (size_t i = 0; ok && i < cache->items[kind].capacity; i++) {
            const lv_hashmap_slot slot = cache->items[kind].slots[i];
            const lv_cache_entry *item = slot.value;
            ok = !item || !item->bytes || item->last_frame == cache->frame ||
                 LV_PUSH(&idlers, (idler){item->last_frame, slot.key, kind});
        }
    }
    lv_sort(idlers.items, idlers.count, sizeof(idler), older_first);
    for (size_t i = 0; ok && i < idlers.count && cache->bytes > cache->budget - cache->budget / 16; i++)
        lv_cache_evict(cache, idlers.items[i].kind, idlers.items[i].key);
    free(idlers.items);
}

void lv_cache_next_frame(lv_cache *cache) {
    if (cache->bytes > cache->budget)
        make_room(cache);
    cache->frame++;
}

void lv_cache_evict_kind(lv_cache *cache, int kind) {
    for (size_t i = 0; i < cache->items[kind].capacity; i++) {
        lv_cache_entry *item = cache->items[kind].slots[i].value;
        if (item) {
            cache->bytes -= item->bytes;
            cache->destroy(cache->context, kind, item);
        }
    }
    lv_hashmap_free(&cache->items[kind], NULL);
}

void lv_cache_free(lv_cache *cache) {
    for (int kind = 0; kind < LV_CACHE_KINDS; kind++)
        lv_cache_evict_kind(cache, kind);
}
