#include "draw/block_cache.h"

#include <stdlib.h>

// Landblocks kept beyond those in use, so that turning round loads nothing.
enum { SPARE_BLOCKS = 8192 };

static void free_block(void *entry) {
    lv_landblock_free(&((lv_cached_block *)entry)->block);
    free(entry);
}

void lv_block_cache_next_frame(lv_block_cache *cache) {
    lv_map *blocks = &cache->blocks;
    const bool is_crowded = blocks->count > cache->used_this_frame + SPARE_BLOCKS;
    for (size_t i = 0; is_crowded && i < blocks->capacity;) {
        lv_cached_block *entry = blocks->slots[i].value;
        if (entry && entry->last_frame != cache->frame) {
            lv_map_remove(blocks, blocks->slots[i].key); // which may move another entry into this slot
            free_block(entry);
        } else {
            i++;
        }
    }
    cache->frame++;
    cache->used_this_frame = 0;
}

static lv_thing_extent extent_of(const lv_thing *thing, const lv_model *model) {
    const double radius = thing->scale * lv_vec3_distance(model->bounds.min, model->bounds.max) / 2;
    lv_box bounds = LV_EMPTY_BOX;
    for (int corner = 0; corner < 8 && model->vertices.count; corner++)
        bounds = lv_box_include(
            bounds, lv_frame_apply(thing->frame, lv_vec3_scale(lv_box_corner(model->bounds, corner), thing->scale)));
    return (lv_thing_extent){model, bounds, radius};
}

static lv_cached_block *load_block(lv_world *world, int bx, int by) {
    lv_landblock block;
    lv_error err;
    lv_cached_block *entry = lv_world_landblock(world, bx, by, LV_ALL_KINDS, &block, &err)
                                 ? malloc(sizeof *entry + block.things.count * sizeof entry->extents[0])
                                 : NULL;
    if (!entry) {
        lv_landblock_free(&block);
        return NULL;
    }
    *entry = (lv_cached_block){.block = block, .bounds = LV_EMPTY_BOX};
    for (size_t i = 0; i < block.things.count; i++) {
        const lv_model *model = lv_world_model(world, block.things.items[i].model);
        if (!model) {
            free_block(entry);
            return NULL;
        }
        entry->extents[i] = extent_of(&block.things.items[i], model);
        entry->bounds = lv_box_union(entry->bounds, entry->extents[i].bounds);
    }
    return entry;
}

const lv_cached_block *lv_block_cache_get(lv_block_cache *cache, int bx, int by) {
    const uint64_t key = lv_tile_key((lv_tile){0, bx, by});
    lv_cached_block *entry = lv_map_get(&cache->blocks, key);
    if (!entry) {
        entry = load_block(cache->world, bx, by);
        if (entry && !lv_map_put(&cache->blocks, key, entry)) {
            free_block(entry);
            entry = NULL;
        }
    }
    if (entry && entry->last_frame != cache->frame) {
        entry->last_frame = cache->frame;
        cache->used_this_frame++;
    }
    return entry;
}

void lv_block_cache_free(lv_block_cache *cache) {
    lv_map_free(&cache->blocks, free_block);
}
