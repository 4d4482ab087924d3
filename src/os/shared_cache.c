#include "os/shared_cache.h"

#include <stdlib.h>

#include "os/thread.h"

struct lv_shared_cache {
    lv_shared_cache_options options;
    lv_mutex *lock; // guards the members below
    lv_cache cache; // holds one reference to each of its entries
    lv_hashmap loading;
};

void lv_shared_cache_release(lv_shared_cache *cache, void *entry) {
    if (entry && --((lv_shared_entry *)entry)->references == 0)
        cache->options.destroy(entry);
}

static void drop(void *cache, int kind, lv_cache_entry *entry) {
    (void)kind;
    lv_shared_cache_release(cache, entry);
}

lv_shared_cache *lv_shared_cache_new(lv_shared_cache_options options) {
    lv_shared_cache *cache = malloc(sizeof *cache);
    if (cache)
        *cache = (lv_shared_cache){options, lv_mutex_new(), lv_cache_make(drop, cache, options.budget)};
    if (cache && cache->lock)
        return cache;
    free(cache);
    return NULL;
}

void lv_shared_cache_free(lv_shared_cache *cache) {
    if (!cache)
        return;
    lv_cache_free(&cache->cache);
    lv_hashmap_free(&cache->loading, NULL);
    lv_mutex_free(cache->lock);
    free(cache);
}

// Called with the lock held. Releases it while the entry loads.
static lv_shared_entry *load(lv_shared_cache *cache, uint64_t key) {
    if (!lv_hashmap_add_key(&cache->loading, key))
        return NULL;
    lv_mutex_unlock(cache->lock);
    lv_shared_entry *entry = cache->options.load(cache->options.context, key);
    lv_mutex_lock(cache->lock);
    lv_hashmap_remove(&cache->loading, key);
    lv_mutex_notify(cache->lock);
    if (entry)
        entry->references = 1;
    return entry && lv_cache_add(&cache->cache, 0, key, &entry->cached) ? entry : NULL;
}

void *lv_shared_cache_acquire(lv_shared_cache *cache, uint64_t key) {
    lv_mutex_lock(cache->lock);
    while (cache->loading.count && lv_hashmap_get(&cache->loading, key))
        lv_mutex_wait(cache->lock);
    lv_shared_entry *entry = lv_cache_get(&cache->cache, 0, key);
    entry = entry ? entry : load(cache, key);
    if (entry)
        entry->references++;
    lv_cache_next_frame(&cache->cache);
    lv_mutex_unlock(cache->lock);
    return entry;
}

void lv_shared_cache_evict(lv_shared_cache *cache, uint64_t key) {
    lv_mutex_lock(cache->lock);
    lv_cache_evict(&cache->cache, 0, key);
    lv_mutex_unlock(cache->lock);
}
