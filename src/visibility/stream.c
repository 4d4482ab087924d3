#include "visibility/stream.h"

#include <stdlib.h>

#include "model/builtin/builtin.h"
#include "model/simplify.h"
#include "world/rooms/overlaps.h"

enum { BARE_BLOCK, PLANTED_BLOCK, HOUSES, DUNGEON, ROOM_INDEX, MODEL };

// HOUSES is the interior of a landblock that has buildings, and else is empty. DUNGEON is that of any other.
typedef struct streamed_interior {
    lv_cache_entry entry;
    bool has_buildings;
    lv_interior interior;
} streamed_interior;

typedef struct streamed_index {
    lv_cache_entry entry;
    const lv_room_index *index; // the world's
} streamed_index;

typedef struct streamed_model {
    lv_cache_entry entry;
    bool is_borrowed; // from the shelf, all but its simpler levels
    lv_model model;
} streamed_model;

static uint64_t key_of(int bx, int by) {
    return (uint64_t)(uint32_t)bx << 32 | (uint32_t)by;
}

static void discard(int kind, void *item) {
    if (kind == MODEL) {
        streamed_model *m = item;
        if (m->is_borrowed)
            m->model = (lv_model){.next_lod = m->model.next_lod, .meshes = m->model.meshes};
        lv_model_free(&m->model);
    } else if (kind == HOUSES || kind == DUNGEON) {
        lv_interior_free(&((streamed_interior *)item)->interior);
    } else if (kind != ROOM_INDEX) {
        free(((lv_streamed_block *)item)->instances);
    }
    free(item);
}

static void drop(void *context, int kind, lv_cache_entry *item) {
    (void)context;
    discard(kind, item);
}

static lv_streamed_block *make_block(const lv_world *world, int bx, int by, lv_kinds kinds) {
    lv_landblock block;
    lv_error err;
    const bool ok = lv_world_landblock(world, bx, by, kinds, &block, &err);
    const size_t count = block.instances.count, size = sizeof(lv_streamed_block) + count * sizeof(lv_instance_extent);
    lv_streamed_block *made = ok ? malloc(size) : NULL;
    if (made)
        *made = (lv_streamed_block){{size + block.instances.capacity * sizeof(lv_instance)},
                                    bx,
                                    by,
                                    count,
                                    .bounds = LV_EMPTY_AABB,
                                    .instances = block.instances.items};
    else
        lv_landblock_free(&block);
    return made;
}

static streamed_interior *make_interior(const lv_world *world, int bx, int by, bool is_dungeon) {
    lv_landblock block;
    lv_error err;
    streamed_interior *made = calloc(1, sizeof *made);
    const bool ok =
        lv_world_landblock(world, bx, by, LV_KINDS_OF(LV_KIND_BUILDING), &block, &err) && made &&
        ((!is_dungeon && !block.instances.count) || lv_world_interior(world, bx, by, &made->interior, &err)) &&
        (!made->interior.room_count || lv_interior_find_overlaps(&made->interior, world));
    if (ok)
        *made = (streamed_interior){
            {sizeof *made + lv_arena_bytes(&made->interior.arena)}, block.instances.count > 0, made->interior};
    else if (made)
        discard(HOUSES, made);
    lv_landblock_free(&block);
    return ok ? made : NULL;
}

static streamed_index *make_index(const lv_world *world) {
    const lv_room_index *index = lv_world_room_index(world);
    streamed_index *made = index ? malloc(sizeof *made) : NULL;
    if (made)
        *made = (streamed_index){{sizeof *made}, index};
    return made;
}

static streamed_model *make_model(lv_assets *assets, lv_model_id id) {
    streamed_model *made = calloc(1, sizeof *made);
    if (!made)
        return NULL;
    const lv_imported_model *imported = lv_assets_imported(assets, id);
    made->is_borrowed = imported != NULL;
    if (imported) {
        made->model = imported->model;
    } else {
        lv_assets_load_model(assets, id, &made->model);
        lv_model_batch_static_parts(&made->model);
    }
    if (lv_assets_needs_lods(assets, id))
        lv_model_simplify(&made->model);
    lv_model_list_meshes(&made->model);
    made->entry.bytes = sizeof *made + lv_model_bytes(&made->model) - (imported ? lv_model_bytes(&imported->model) : 0);
    if (!made->model.out_of_memory)
        return made;
    discard(MODEL, made);
    return NULL;
}

static void *make(void *context, int kind, uint64_t key) {
    const lv_world *world = ((const lv_stream *)context)->world;
    const int bx = (int)(key >> 32), by = (int)(uint32_t)key;
    if (kind == MODEL)
        return make_model(lv_world_assets(world), key);
    if (kind == ROOM_INDEX)
        return make_index(world);
    if (kind == HOUSES || kind == DUNGEON)
        return make_interior(world, bx, by, kind == DUNGEON);
    return make_block(world, bx, by,
                      kind == PLANTED_BLOCK ? LV_ALL_KINDS : LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_SCENERY));
}

bool lv_stream_open(lv_stream *stream, const lv_world *world, lv_budget budget) {
    *stream = (lv_stream){world, lv_job_queue_open(&(lv_job_queue_options){make, discard, stream, budget.threads}),
                          .cache = lv_cache_make(drop, NULL, lv_budget_bytes(budget, LV_BUDGET_STREAM))};
    return stream->queue != NULL;
}

void lv_stream_close(lv_stream *stream) {
    lv_job_queue_close(stream->queue);
    lv_cache_free(&stream->cache);
}

static void *get(lv_stream *stream, int kind, uint64_t key, double distance) {
    lv_cache_entry *item = lv_cache_get(&stream->cache, kind, key);
    if (!item && lv_job_queue_request(stream->queue, kind, key, distance)) {
        item = lv_job_queue_take(stream->queue, kind, key);
        stream->out_of_memory |= !lv_cache_add(&stream->cache, kind, key, item);
        item = stream->out_of_memory ? NULL : item;
    }
    stream->misses += !item;
    return item;
}

const lv_model *lv_stream_model(lv_stream *stream, lv_model_id id, double distance) {
    const streamed_model *streamed = get(stream, MODEL, id, distance);
    return streamed ? &streamed->model : NULL;
}

lv_instance_extent lv_instance_extent_of(const lv_instance *instance, const lv_model *model) {
    const double radius = instance->scale * lv_aabb_radius(model->bounds);
    return (lv_instance_extent){lv_model_is_empty(model)
                                    ? LV_EMPTY_AABB
                                    : lv_aabb_transform(model->bounds, instance->transform, instance->scale),
                                radius};
}

// True once all its models have come. Until then each is asked for in every frame.
static bool measure(lv_stream *stream, lv_streamed_block *block, double distance) {
    for (size_t i = block->measured; i < block->count; i++) {
        const lv_model *model = lv_stream_model(stream, block->instances[i].model, distance);
        if (!model || i > block->measured)
            continue;
        const lv_instance_extent extent = block->extents[block->measured++] =
            lv_instance_extent_of(&block->instances[i], model);
        block->bounds = lv_aabb_union(block->bounds, extent.bounds);
        block->has_buildings |= block->instances[i].kind == LV_KIND_BUILDING;
        if (block->instances[i].kind == LV_KIND_SCENERY)
            block->largest_plant = lv_max(block->largest_plant, extent.radius);
    }
    return block->measured == block->count;
}

const lv_streamed_block *lv_stream_block(lv_stream *stream, int bx, int by, bool with_scenery, double distance) {
    const int wanted = with_scenery ? PLANTED_BLOCK : BARE_BLOCK, other = with_scenery ? BARE_BLOCK : PLANTED_BLOCK;
    const lv_streamed_block *stand_in = lv_hashmap_get(&stream->cache.items[other], key_of(bx, by));
    const bool has_stand_in = stand_in && stand_in->measured == stand_in->count;
    lv_streamed_block *block = has_stand_in && !with_scenery ? NULL : get(stream, wanted, key_of(bx, by), distance);
    if (block && measure(stream, block, distance))
        return block;
    return has_stand_in ? lv_cache_get(&stream->cache, other, key_of(bx, by)) : NULL;
}

const lv_interior *lv_stream_interior(void *stream, int bx, int by, bool only_with_buildings) {
    const streamed_interior *streamed = get(stream, HOUSES, key_of(bx, by), 0);
    if (streamed && !streamed->has_buildings && !only_with_buildings)
        streamed = get(stream, DUNGEON, key_of(bx, by), 0);
    return streamed ? &streamed->interior : NULL;
}

static const lv_room_index *room_index(void *stream) {
    const streamed_index *streamed = get(stream, ROOM_INDEX, 0, 0);
    return streamed ? streamed->index : NULL;
}

lv_room_supplier lv_stream_room_supplier(lv_stream *stream) {
    return (lv_room_supplier){lv_stream_interior, room_index, stream};
}

bool lv_stream_has_block(const lv_stream *stream, int bx, int by) {
    return lv_hashmap_get(&stream->cache.items[BARE_BLOCK], key_of(bx, by)) ||
           lv_hashmap_get(&stream->cache.items[PLANTED_BLOCK], key_of(bx, by));
}

void lv_stream_invalidate(lv_stream *stream, lv_block_range range) {
    for (int bx = range.first_bx; bx <= range.last_bx; bx++)
        for (int by = range.first_by; by <= range.last_by; by++)
            for (int kind = BARE_BLOCK; kind <= PLANTED_BLOCK; kind++)
                lv_cache_evict(&stream->cache, kind, key_of(bx, by));
    lv_cache_evict_kind(&stream->cache, HOUSES);
    lv_cache_evict_kind(&stream->cache, DUNGEON);
}
