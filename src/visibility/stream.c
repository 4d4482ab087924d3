#include "visibility/stream.h"

#include <stdlib.h>

#include "model/builtin/builtin.h"
#include "model/simplify.h"
#include "world/rooms/overlaps.h"

// The kinds of cache entry and of job.
enum {
    TILE_MESH,
    DRAPE_PAGE,
    BLOCK_WITHOUT_SCENERY,
    BLOCK_WITH_SCENERY,
    BUILDING_INTERIOR,
    DUNGEON_INTERIOR,
    ROOM_INDEX,
    MODEL
};

enum { DRAPE_KIND_SHIFT = 56 };        // in the key of a page, above that of its tile
enum { MAX_EVICTED_BLOCKS = 1 << 20 }; // it is quicker to evict all than to look up more

// A BUILDING_INTERIOR is empty unless its landblock has buildings. The rooms of other landblocks load as a
// DUNGEON_INTERIOR.
typedef struct streamed_interior {
    lv_cache_entry entry;
    bool has_buildings;
    lv_interior interior;
} streamed_interior;

typedef struct streamed_index {
    lv_cache_entry entry;
    const lv_room_index *index; // owned by the world
} streamed_index;

typedef struct streamed_model {
    lv_cache_entry entry;
    bool is_borrowed; // the model cache owns all of it but its simplified LODs and its list of meshes
    lv_model model;
} streamed_model;

static uint64_t key_of(int bx, int by) {
    return (uint64_t)(uint32_t)bx << 32 | (uint32_t)by;
}

static void free_item(int kind, void *item) {
    if (kind == MODEL) {
        streamed_model *streamed = item;
        if (streamed->is_borrowed)
            streamed->model = (lv_model){.next_lod = streamed->model.next_lod, .meshes = streamed->model.meshes};
        lv_model_free(&streamed->model);
    } else if (kind == BUILDING_INTERIOR || kind == DUNGEON_INTERIOR) {
        lv_interior_free(&((streamed_interior *)item)->interior);
    } else if (kind == DRAPE_PAGE) {
        lv_mipmaps_free(&((lv_drape_page *)item)->mipmaps);
    } else if (kind != ROOM_INDEX && kind != TILE_MESH) {
        free(((lv_streamed_block *)item)->instances);
    }
    free(item);
}

static void evict_item(void *context, int kind, lv_cache_entry *item) {
    (void)context;
    free_item(kind, item);
}

static lv_streamed_block *load_block(const lv_world *world, int bx, int by, lv_kinds kinds) {
    lv_landblock block;
    lv_error err;
    const bool ok = lv_world_landblock(world, bx, by, kinds, &block, &err);
    const size_t count = block.instances.count, size = sizeof(lv_streamed_block) + count * sizeof(lv_instance_extent);
    lv_streamed_block *loaded = ok ? malloc(size) : NULL;
    if (loaded)
        *loaded = (lv_streamed_block){.entry = {.bytes = size + block.instances.capacity * sizeof(lv_instance)},
                                      .bx = bx,
                                      .by = by,
                                      .count = count,
                                      .bounds = LV_EMPTY_AABB,
                                      .instances = block.instances.items};
    else
        lv_landblock_free(&block);
    return loaded;
}

static streamed_interior *load_interior(const lv_world *world, int bx, int by, bool is_dungeon) {
    lv_landblock block;
    lv_error err;
    streamed_interior *loaded = calloc(1, sizeof *loaded);
    const bool ok =
        lv_world_landblock(world, bx, by, LV_KINDS_OF(LV_KIND_BUILDING), &block, &err) && loaded &&
        ((!is_dungeon && !block.instances.count) || lv_world_interior(world, bx, by, &loaded->interior, &err)) &&
        (!loaded->interior.room_count || lv_interior_find_overlaps(&loaded->interior, world));
    if (ok)
        *loaded = (streamed_interior){
            {sizeof *loaded + lv_arena_bytes(&loaded->interior.arena)}, block.instances.count > 0, loaded->interior};
    else if (loaded)
        free_item(BUILDING_INTERIOR, loaded);
    lv_landblock_free(&block);
    return ok ? loaded : NULL;
}

static streamed_index *load_room_index(const lv_world *world) {
    const lv_room_index *index = lv_world_room_index(world);
    streamed_index *loaded = index ? malloc(sizeof *loaded) : NULL;
    if (loaded)
        *loaded = (streamed_index){{sizeof *loaded}, index};
    return loaded;
}

static streamed_model *load_model(lv_assets *assets, lv_model_id id) {
    streamed_model *loaded = calloc(1, sizeof *loaded);
    if (!loaded)
        return NULL;
    const lv_imported_model *imported = lv_assets_imported(assets, id);
    loaded->is_borrowed = imported != NULL;
    if (imported) {
        loaded->model = imported->model;
    } else {
        lv_assets_load_model(assets, id, &loaded->model);
        lv_model_batch_static_parts(&loaded->model);
    }
    if (lv_assets_needs_lods(assets, id))
        lv_model_simplify(&loaded->model);
    lv_model_list_meshes(&loaded->model);
    loaded->entry.bytes =
        sizeof *loaded + lv_model_bytes(&loaded->model) - (imported ? lv_model_bytes(&imported->model) : 0);
    if (!loaded->model.out_of_memory)
        return loaded;
    free_item(MODEL, loaded);
    return NULL;
}

static lv_tile_mesh *make_tile_mesh(const lv_world *world, const lv_tile_heights *heights) {
    lv_tile_mesh *mesh = malloc(sizeof *mesh);
    if (mesh)
        lv_tile_mesh_make(world, heights, mesh);
    return mesh;
}

// Runs on a worker thread.
static void *load_item(void *context, int kind, uint64_t key, const void *input) {
    const lv_world *world = ((const lv_stream *)context)->world;
    const int bx = (int)(key >> 32), by = (int)(uint32_t)key;
    if (kind == TILE_MESH)
        return make_tile_mesh(world, input);
    if (kind == MODEL)
        return load_model(lv_world_assets(world), key);
    if (kind == DRAPE_PAGE)
        return lv_drape_page_load(world, (lv_drape_kind)(key >> DRAPE_KIND_SHIFT),
                                  lv_tile_of_key(key & ~((uint64_t)0xFF << DRAPE_KIND_SHIFT)));
    if (kind == ROOM_INDEX)
        return load_room_index(world);
    if (kind == BUILDING_INTERIOR || kind == DUNGEON_INTERIOR)
        return load_interior(world, bx, by, kind == DUNGEON_INTERIOR);
    return load_block(world, bx, by,
                      kind == BLOCK_WITH_SCENERY ? LV_ALL_KINDS : LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_SCENERY));
}

bool lv_stream_open(lv_stream *stream, const lv_world *world, lv_budget budget) {
    *stream = (lv_stream){.world = world,
                          .queue = lv_job_queue_open(&(lv_job_queue_options){
                              .make = load_item, .discard = free_item, .context = stream, .threads = budget.threads}),
                          .cache = lv_cache_make(evict_item, NULL, lv_budget_bytes(budget, LV_BUDGET_STREAM))};
    return stream->queue != NULL;
}

void lv_stream_close(lv_stream *stream) {
    lv_job_queue_close(stream->queue);
    lv_cache_free(&stream->cache);
}

// Returns a cached or newly finished item. Otherwise it requests the item, counts a miss, and returns NULL.
static void *request(lv_stream *stream, int kind, uint64_t key, double distance) {
    lv_cache_entry *item = lv_cache_get(&stream->cache, kind, key);
    if (!item && lv_job_queue_request(stream->queue, kind, key, distance)) {
        item = lv_job_queue_take(stream->queue, kind, key);
        stream->out_of_memory |= !lv_cache_add(&stream->cache, kind, key, item);
        item = stream->out_of_memory ? NULL : item;
    }
    stream->misses += !item && kind != TILE_MESH;
    return item;
}

const lv_model *lv_stream_model(lv_stream *stream, lv_model_id id, double distance) {
    const streamed_model *streamed = request(stream, MODEL, id, distance);
    return streamed ? &streamed->model : NULL;
}

bool lv_stream_has_model(lv_stream *stream, lv_model_id id) {
    return lv_cache_get(&stream->cache, MODEL, id) != NULL;
}

// The job gets a copy of the heights, because their page may be evicted while it runs.
const lv_tile_mesh *lv_stream_tile_mesh(lv_stream *stream, lv_tile tile, const lv_terrain_page *page, double distance) {
    const uint64_t key = lv_tile_mesh_key(tile, page);
    const lv_tile_mesh *mesh = lv_cache_get(&stream->cache, TILE_MESH, key);
    if (!mesh && !lv_job_queue_has(stream->queue, TILE_MESH, key)) {
        lv_tile_heights heights;
        lv_tile_heights_read(lv_heights_of_page(stream->world, page), tile, &heights);
        lv_job_queue_add(stream->queue, TILE_MESH, key, &heights, sizeof heights);
        stream->out_of_memory |= !lv_job_queue_has(stream->queue, TILE_MESH, key);
    }
    return mesh || stream->out_of_memory ? mesh : request(stream, TILE_MESH, key, distance);
}

const lv_tile_mesh *lv_stream_make_tile_mesh(lv_stream *stream, lv_tile tile, const lv_terrain_page *page) {
    const uint64_t key = lv_tile_mesh_key(tile, page);
    lv_tile_heights heights;
    lv_tile_heights_read(lv_heights_of_page(stream->world, page), tile, &heights);
    lv_job_queue_withdraw(stream->queue, TILE_MESH, key);
    lv_tile_mesh *mesh = make_tile_mesh(stream->world, &heights);
    const bool ok = mesh && lv_cache_add(&stream->cache, TILE_MESH, key, &mesh->entry);
    stream->out_of_memory |= !ok;
    return ok ? mesh : NULL;
}

const lv_drape_page *lv_stream_drape_page(lv_stream *stream, lv_drape_kind kind, lv_wanted_page wanted) {
    return request(stream, DRAPE_PAGE, (uint64_t)kind << DRAPE_KIND_SHIFT | lv_tile_key(wanted.tile), wanted.distance);
}

lv_instance_extent lv_instance_extent_of(const lv_instance *instance, const lv_model *model) {
    return (lv_instance_extent){lv_model_swept_bounds(model, instance->transform, instance->scale),
                                (float)lv_min(instance->scale * lv_aabb_radius(model->bounds), FLT_MAX),
                                model->motion ? (float)lv_min(model->motion->reach, LV_MAX_COORDINATE) : 0,
                                instance->kind};
}

// False until the instance's model has arrived, unless its bounds are known without it.
static bool find_extent(lv_stream *stream, const lv_instance *instance, double distance, lv_instance_extent *extent) {
    lv_aabb bounds;
    if (lv_assets_known_bounds(lv_world_assets(stream->world), instance->model, &bounds)) {
        *extent = (lv_instance_extent){lv_aabb_transform(bounds, instance->transform, instance->scale),
                                       (float)(instance->scale * lv_aabb_radius(bounds)), .kind = instance->kind};
        return true;
    }
    const lv_model *model = lv_stream_model(stream, instance->model, distance);
    if (model)
        *extent = lv_instance_extent_of(instance, model);
    return model != NULL;
}

// Computes the extents of a block's instances as their models arrive, and returns true once it has them all. Until
// then, it requests the missing models again in every frame.
static bool compute_extents(lv_stream *stream, lv_streamed_block *block, double distance) {
    for (size_t i = block->measured; i < block->count; i++) {
        lv_instance_extent extent;
        if (!find_extent(stream, &block->instances[i], distance, &extent) || i > block->measured)
            continue;
        block->extents[block->measured++] = extent;
        block->bounds = lv_aabb_union(block->bounds, lv_extent_with_particles(&extent));
        block->has_buildings |= block->instances[i].kind == LV_KIND_BUILDING;
        if (block->instances[i].kind == LV_KIND_SCENERY)
            block->max_scenery_radius = lv_max(block->max_scenery_radius, extent.radius + extent.reach);
    }
    return block->measured == block->count;
}

const lv_streamed_block *lv_stream_block(lv_stream *stream, int bx, int by, bool with_scenery, double distance) {
    const int wanted = with_scenery ? BLOCK_WITH_SCENERY : BLOCK_WITHOUT_SCENERY,
              other = with_scenery ? BLOCK_WITHOUT_SCENERY : BLOCK_WITH_SCENERY;
    const lv_streamed_block *fallback = lv_hashmap_get(&stream->cache.items[other], key_of(bx, by));
    const bool has_fallback = fallback && fallback->measured == fallback->count;
    lv_streamed_block *block = has_fallback && !with_scenery ? NULL : request(stream, wanted, key_of(bx, by), distance);
    if (block && compute_extents(stream, block, distance))
        return block;
    return has_fallback ? lv_cache_get(&stream->cache, other, key_of(bx, by)) : NULL;
}

const lv_interior *lv_stream_interior(void *stream, int bx, int by, bool only_with_buildings) {
    const streamed_interior *streamed = request(stream, BUILDING_INTERIOR, key_of(bx, by), 0);
    if (streamed && !streamed->has_buildings && !only_with_buildings)
        streamed = request(stream, DUNGEON_INTERIOR, key_of(bx, by), 0);
    return streamed ? &streamed->interior : NULL;
}

static const lv_room_index *room_index(void *stream) {
    const streamed_index *streamed = request(stream, ROOM_INDEX, 0, 0);
    return streamed ? streamed->index : NULL;
}

lv_room_supplier lv_stream_room_supplier(lv_stream *stream) {
    return (lv_room_supplier){lv_stream_interior, room_index, stream};
}

// An asset may have arrived after an instance that needed it was skipped, so any miss counts as pending.
size_t lv_stream_pending(const lv_stream *stream) {
    const size_t jobs = lv_job_queue_pending(stream->queue) - lv_job_queue_pending_of(stream->queue, TILE_MESH);
    return jobs ? jobs : stream->misses > 0;
}

void lv_stream_invalidate(lv_stream *stream, lv_block_range range) {
    const bool is_vast =
        (range.last_bx - range.first_bx + 1.0) * (range.last_by - range.first_by + 1) > MAX_EVICTED_BLOCKS;
    for (int kind = BLOCK_WITHOUT_SCENERY; is_vast && kind <= BLOCK_WITH_SCENERY; kind++)
        lv_cache_evict_kind(&stream->cache, kind);
    for (int bx = range.first_bx; !is_vast && bx <= range.last_bx; bx++)
        for (int by = range.first_by; by <= range.last_by; by++)
            for (int kind = BLOCK_WITHOUT_SCENERY; kind <= BLOCK_WITH_SCENERY; kind++)
                lv_cache_evict(&stream->cache, kind, key_of(bx, by));
    lv_cache_evict_kind(&stream->cache, BUILDING_INTERIOR);
    lv_cache_evict_kind(&stream->cache, DUNGEON_INTERIOR);
}

void lv_stream_invalidate_ground(lv_stream *stream, lv_rect changed) {
    lv_tile_meshes_evict(&stream->cache, TILE_MESH, &lv_world_terrain(stream->world)->heightfield, changed);
}

static bool is_marking_page(const void *context, uint64_t key) {
    (void)context;
    return key >> DRAPE_KIND_SHIFT == LV_DRAPE_MARKINGS;
}

void lv_stream_invalidate_markings(lv_stream *stream) {
    lv_cache_evict_if(&stream->cache, DRAPE_PAGE, is_marking_page, NULL);
}
