// A set of named files in the user's cache folder, for data that takes long to compute. Anyone may delete them at any
// time, and several processes may use the same set.
//
//     lv_disk_cache *cache = lv_disk_cache_open(hash_of_the_inputs, bytes_to_come, LV_DISK_CACHE_LIMIT);
//     if (cache && !lv_disk_cache_get(cache, "7", data, size)) {
//         compute(data);
//         lv_disk_cache_put(cache, "7", data, size, &err);
//     }
//     lv_disk_cache_close(cache);
//
// Everything but closing is thread-safe.
#pragma once

#include <stdint.h>

#include "os/path.h"

#define LV_DISK_CACHE_LIMIT (UINT64_C(2) << 30) // bytes, for all sets together

typedef struct lv_disk_cache lv_disk_cache;

// Does not touch the disk. The first write deletes the least recently used other sets, until `expected_bytes` more fit
// within `limit`. NULL when memory ran out.
lv_disk_cache *lv_disk_cache_open(uint64_t key, uint64_t expected_bytes, uint64_t limit);
void lv_disk_cache_close(lv_disk_cache *cache);

// Returns true if the file exists. It may still be damaged.
bool lv_disk_cache_has(const lv_disk_cache *cache, const char *name);

// False if the file is missing, damaged or of another size. `data` may then have been overwritten.
bool lv_disk_cache_get(lv_disk_cache *cache, const char *name, void *data, size_t size);

bool lv_disk_cache_put(lv_disk_cache *cache, const char *name, const void *data, size_t size, lv_error *err);
