// An lv_cache that any number of threads may use at once. It loads what is missing, and only once: threads that want
// the same entry wait for the first.
//
//     page *p = lv_shared_cache_acquire(cache, key);
//     if (p)
//         use(p);
//     lv_shared_cache_release(cache, p);
//
// An entry stays valid until it is released, even if it has been evicted meanwhile.
#pragma once

#include <stdatomic.h>

#include "core/cache.h"

// The first member of every entry. `load` sets only its `bytes`.
typedef struct lv_shared_entry {
    lv_cache_entry cached;
    atomic_int references;
} lv_shared_entry;

typedef struct lv_shared_cache lv_shared_cache;

typedef struct lv_shared_cache_options {
    void *(*load)(void *context, uint64_t key); // may acquire other keys, but not in a cycle. NULL when memory ran out
    void (*destroy)(void *entry);
    void *context;
    size_t budget; // bytes
} lv_shared_cache_options;

// NULL when memory ran out.
lv_shared_cache *lv_shared_cache_new(lv_shared_cache_options options);

// Every entry must have been released. Accepts NULL.
void lv_shared_cache_free(lv_shared_cache *cache);

// NULL when memory ran out.
void *lv_shared_cache_acquire(lv_shared_cache *cache, uint64_t key);

// Accepts NULL.
void lv_shared_cache_release(lv_shared_cache *cache, void *entry);

// Makes the next lv_shared_cache_acquire load the entry again.
void lv_shared_cache_evict(lv_shared_cache *cache, uint64_t key);
