#include "draw/block_cache.h"

#include <stdlib.h>

// What is kept beyond the landblocks in use, so that turning round loads nothing: 8,192 bare ones, or about 50 MiB of
// things.
enum { BARE_WEIGHT = 32, SPARE_WEIGHT = 8192 * BARE_WEIGHT };

static size_t weight_of(const lv_cached_block *entry) {
    return BARE_WEIGHT + entry->block.things.count;
}

static void free_block(void *entry) {
    lv_landblock_free(&((lv_cached_block *)entry)->block);
    free(entry);
}

static void drop(lv_block_cache *cache, uint64_t key, lv_cached_block *entry) {
    cache->weight -= weight_of(entry);
    lv_map_remove(&cache->blocks, key);
    free_block(entry);
}

void lv_block_cache_next_frame(lv_block_cache *cache) {
    lv_map *blocks = &cache->blocks;
    const bool is_crowded = cache->weight > cache->weight_this_frame + SPARE_WEIGHT;
    for (size_t i = 0; is_crowded && i < blocks->capacity;) {
        lv_cached_block *entry = blocks->slots[i].value;
        if (entry && entry->last_frame != cache->frame)
            drop(cache, blocks->slots[i].key, entry); // which may move another entry into this slot
        else
            i++;
    }
    cache->frame++;
    cache->weight_this_frame = 0;
}

lv_thing_extent lv_thing_extent_of(const lv_thing *thing, const lv_model *model) {
    const double radius = thing->scale * lv_vec3_distance(model->bounds.min, model->bounds.max) / 2;
    const lv_box bounds =
        lv_model_is_empty(model) ? LV_EMPTY_BOX : lv_box_place(model->bounds, thing->frame, thing->scale);
    return (lv_thing_extent){model, bounds, radius};
}

static lv_cached_block *load_block(lv_world *world, int bx, int by, bool with_scenery) {
    const lv_kinds kinds = with_scenery ? LV_ALL_KINDS : LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_SCENERY);
    lv_landblock block;
    lv_error err;
    lv_cached_block *entry = lv_world_landblock(world, bx, by, kinds, &block, &err)
                                 ? malloc(sizeof *entry + block.things.count * sizeof entry->extents[0])
                                 : NULL;
    if (!entry) {
        lv_landblock_free(&block);
        return NULL;
    }
    *entry = (lv_cached_block){.block = block, .bounds = LV_EMPTY_BOX, .has_scenery = with_scenery};
    for (size_t i = 0; i < block.things.count; i++) {
        const lv_model *model = lv_world_model(world, block.things.items[i].model);
        if (!model) {
            free_block(entry);
            return NULL;
        }
        entry->extents[i] = lv_thing_extent_of(&block.things.items[i], model);
        entry->bounds = lv_box_union(entry->bounds, entry->extents[i].bounds);
    }
    return entry;
}

const lv_cached_block *lv_block_cache_get(lv_block_cache *cache, int bx, int by, bool with_scenery) {
    const uint64_t key = lv_tile_key((lv_tile){0, bx, by});
    lv_cached_block *entry = lv_map_get(&cache->blocks, key);
    if (entry && with_scenery && !entry->has_scenery) {
        drop(cache, key, entry);
        entry = NULL;
    }
    if (!entry) {
        entry = load_block(cache->world, bx, by, with_scenery);
        if (!entry)
            return NULL;
        if (!lv_map_put(&cache->blocks, key, entry)) {
            free_block(entry);
            return NULL;
        }
        cache->weight += weight_of(entry);
    }
    entry->last_frame = cache->frame;
    cache->weight_this_frame += weight_of(entry);
    return entry;
}

void lv_block_cache_free(lv_block_cache *cache) {
    lv_map_free(&cache->blocks, free_block);
}
