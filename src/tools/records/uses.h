// Where a record is used: each building, object, piece of scenery, room, piece of furniture and spawn that needs it,
// directly or indirectly. A room needs its Environment and its Surfaces, but not its furniture. A spawn needs its
// Setup, and whatever its clothes, dyes and motion table add.
#pragma once

#include "tools/records/graph.h"
#include "world/world.h"

typedef struct lv_use {
    lv_instance instance;
    lv_block block; // that lists it
} lv_use;

// As lv_kind_name, except that an object in a room is "furniture".
const char *lv_use_kind_name(const lv_use *use);

typedef struct lv_use_search {
    lv_dat_key key;
    uint32_t wcid; // if there is no key: find the spawns of this weenie

    // As in lv_sweep. `produce` is called for each use, landblock by landblock.
    bool (*produce)(void *context, const lv_use *use, lv_bytes *out);
    bool (*consume)(void *context, const void *results, size_t size, lv_error *err);
    void *context;
    lv_monitor monitor;

    // Results.
    size_t count;
    bool is_in_region; // the terrain or the sky needs it, and neither is placed
} lv_use_search;

// The world must be a dat world, and the graph that of its files.
bool lv_find_uses(const lv_world *world, const lv_dat_graph *graph, lv_use_search *search, lv_error *err);
