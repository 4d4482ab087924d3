// A least-recently-used cache with a limit in bytes, for entries of several kinds. It is the one eviction scheme:
// streamed data, GL meshes and textures, terrain tiles, collision shapes and interiors are each kept in one.
//
//     lv_cache cache = lv_cache_make(free_entry, NULL, lv_budget_bytes(budget, LV_BUDGET_STREAM));
//     model *m = lv_cache_get(&cache, MODEL, id);
//     if (!m && (m = load(id)))
//         ok = lv_cache_add(&cache, MODEL, id, &m->entry);
//     lv_cache_next_frame(&cache); // only this evicts, so pointers stay valid until it is called
//
// A "frame" is whatever lies between two such calls: a drawn frame, or one query. What the last frame used is never
// evicted, however large it is. One thread at a time.
#pragma once

#include "core/hashmap.h"

enum { LV_CACHE_KINDS = 8 };

// The first member of every entry.
typedef struct lv_cache_entry {
    size_t bytes; // set before adding the entry. Zero-sized entries are never evicted to make room
    uint64_t last_frame;
} lv_cache_entry;

// Frees an entry that has left the cache.
typedef void lv_cache_destructor(void *context, int kind, lv_cache_entry *entry);

typedef struct lv_cache {
    lv_cache_destructor *destroy;
    void *context;
    size_t budget, bytes;
    uint64_t frame;
    lv_hashmap items[LV_CACHE_KINDS];
} lv_cache;

static inline lv_cache lv_cache_make(lv_cache_destructor *destroy, void *context, size_t budget) {
    return (lv_cache){.destroy = destroy, .context = context, .budget = budget};
}

// Evicts everything. The cache can then be used again.
void lv_cache_free(lv_cache *cache);

// Looks an entry up and marks it as used in this frame. NULL if the key is absent.
static inline void *lv_cache_get(lv_cache *cache, int kind, uint64_t key) {
    lv_cache_entry *entry = lv_hashmap_get(&cache->items[kind], key);
    if (entry)
        entry->last_frame = cache->frame;
    return entry;
}

// Takes ownership of the entry. The key must be absent. When memory ran out, destroys the entry and returns false.
bool lv_cache_add(lv_cache *cache, int kind, uint64_t key, lv_cache_entry *entry);

// Updates the size of an entry that has grown or shrunk since it was added.
static inline void lv_cache_resize(lv_cache *cache, lv_cache_entry *entry, size_t bytes) {
    cache->bytes += bytes - entry->bytes;
    entry->bytes = bytes;
}

// These evict one entry, which may be absent, or all entries of a kind.
void lv_cache_evict(lv_cache *cache, int kind, uint64_t key);
void lv_cache_evict_kind(lv_cache *cache, int kind);

// Evicts the entries of a kind whose keys pass a test.
void lv_cache_evict_if(lv_cache *cache, int kind, bool (*matches)(const void *context, uint64_t key),
                       const void *context);

// Ends the frame, and evicts the least recently used entries until the cache is within its limit. Among entries that
// were last used in the same frame, lower kinds are evicted first. An entry may therefore point to an entry of a higher
// kind, provided that every frame that uses the first also uses the second.
void lv_cache_next_frame(lv_cache *cache);
