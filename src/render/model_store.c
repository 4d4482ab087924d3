#include "render/model_store.h"

#include <stdlib.h>

typedef struct gpu_model {
    lv_cache_entry entry;
    size_t mesh_count, submesh_count;
    lv_gpu_submesh *submeshes; // of all its meshes
    lv_gpu_mesh meshes[];
} gpu_model;

static void destroy_entry(void *context, int kind, lv_cache_entry *item) {
    lv_model_store *store = context;
    if (kind != LV_CACHED_MODEL) {
        lv_texture_store_destroy_entry(kind, item);
        return;
    }
    gpu_model *model = (gpu_model *)item;
    for (size_t i = 0; i < model->mesh_count; i++)
        lv_mesh_pool_remove(&store->pool, model->meshes[i].range);
    free(model->submeshes);
    free(model);
}

bool lv_model_store_open(lv_model_store *store, const lv_gl_setup *setup, lv_assets *assets, lv_budget budget) {
    *store =
        (lv_model_store){.cache = lv_cache_make(destroy_entry, store, lv_budget_bytes(budget, LV_BUDGET_GPU_MODELS))};
    return lv_texture_store_open(&store->textures, setup, assets, &store->cache, budget.threads);
}

void lv_model_store_close(lv_model_store *store) {
    lv_cache_free(&store->cache);
    lv_texture_store_close(&store->textures);
    lv_mesh_pool_free(&store->pool);
    free(store->meshes.items);
}

// If the thumbnail is not loaded yet, requests it and returns false.
static bool find_texture(lv_model_store *store, const lv_material *material, double distance, lv_gpu_texture *texture) {
    texture->key = lv_texture_store_key(&store->textures, material);
    texture->thumbnail = texture->key ? lv_texture_store_thumbnail(&store->textures, texture->key, distance) : NULL;
    return texture->thumbnail != NULL;
}

// The same, for both textures of the submesh's material.
static bool find_textures(lv_model_store *store, lv_gpu_submesh *submesh, double distance) {
    const lv_material *m = &submesh->material;
    const lv_material emissive = {.texture = m->emissive_texture, .sampler = m->sampler};
    const bool is_emissive = m->emissive.r || m->emissive.g || m->emissive.b;
    const bool has_base = find_texture(store, m, distance, &submesh->base);
    return (!is_emissive || find_texture(store, &emissive, distance, &submesh->emissive)) && has_base;
}

static bool has_thumbnails(lv_model_store *store, const lv_model *whole, double distance) {
    bool has_all = true;
    for (size_t i = 0; i < whole->meshes.count; i++)
        for (size_t p = 0; p < whole->meshes.items[i]->submeshes.count; p++)
            has_all &=
                find_textures(store, &(lv_gpu_submesh){whole->meshes.items[i]->submeshes.items[p].material}, distance);
    return has_all;
}

// Returns infinity for a submesh that takes its colours from single points of the texture.
static double metres_per_repeat(const lv_model *mesh, const lv_submesh *submesh) {
    double in_metres = 0, in_repeats = 0;
    for (const uint32_t *i = submesh->indices.items; i < submesh->indices.items + submesh->indices.count; i += 3) {
        const lv_vertex *a = &mesh->vertices.items[i[0]], *b = &mesh->vertices.items[i[1]],
                        *c = &mesh->vertices.items[i[2]];
        in_metres += lv_vec3_length(lv_face_normal(mesh->vertices.items, i));
        in_repeats += fabs((double)(b->uv[0] - a->uv[0]) * (c->uv[1] - a->uv[1]) -
                           (double)(b->uv[1] - a->uv[1]) * (c->uv[0] - a->uv[0]));
    }
    return in_repeats > 0 ? sqrt(in_metres / in_repeats) : INFINITY;
}

static bool add_mesh(lv_model_store *store, gpu_model *model, const lv_model *from, lv_pool_layers *layers) {
    lv_gpu_mesh *mesh = &model->meshes[model->mesh_count++];
    *mesh = (lv_gpu_mesh){.submesh_count = from->submeshes.count, .submeshes = model->submeshes + model->submesh_count};
    for (size_t p = 0, first = 0; p < from->submeshes.count; first += from->submeshes.items[p++].indices.count) {
        const lv_submesh *submesh = &from->submeshes.items[p];
        const bool has_detail = submesh->material.detail && store->textures.setup.quality->detail_textures;
        lv_gpu_submesh *added = &model->submeshes[model->submesh_count++];
        *added = (lv_gpu_submesh){submesh->material, {first, submesh->indices.count}, metres_per_repeat(from, submesh)};
        if (has_detail)
            added->detail_key =
                lv_texture_store_key(&store->textures, &(lv_material){.texture = submesh->material.detail});
        if (!find_textures(store, added, 0))
            return false;
        layers[p] = (lv_pool_layers){(uint16_t)added->base.thumbnail->layer,
                                     added->emissive.thumbnail ? (uint16_t)added->emissive.thumbnail->layer : 0};
    }
    const bool ok = !from->submeshes.count || lv_mesh_pool_add(&store->pool, from, layers, &mesh->range);
    model->entry.bytes += lv_pool_range_bytes(mesh->range);
    return ok;
}

// The model's thumbnails must be loaded. Returns NULL if out of memory.
static gpu_model *upload(lv_model_store *store, lv_model_id id, const lv_model *whole) {
    size_t submeshes = 1;
    for (size_t i = 0; i < whole->meshes.count; i++)
        submeshes += whole->meshes.items[i]->submeshes.count;
    const size_t size = sizeof(gpu_model) + whole->meshes.count * sizeof(lv_gpu_mesh);
    gpu_model *model = malloc(size);
    if (!model)
        return NULL;
    *model = (gpu_model){{size + submeshes * sizeof(lv_gpu_submesh)},
                         .submeshes = malloc(submeshes * sizeof(lv_gpu_submesh))};
    lv_pool_layers *layers = malloc(submeshes * sizeof *layers);
    bool ok = layers && model->submeshes;
    for (size_t i = 0; ok && i < whole->meshes.count; i++)
        ok = add_mesh(store, model, whole->meshes.items[i], layers);
    free(layers);
    lv_texture_store_spend(&store->textures, model->entry.bytes);
    if (!ok)
        destroy_entry(store, LV_CACHED_MODEL, &model->entry);
    return ok && lv_cache_add(&store->cache, LV_CACHED_MODEL, id, &model->entry) ? model : NULL;
}

static gpu_model *use_model(lv_model_store *store, lv_model_id id, const lv_model *whole, double distance) {
    gpu_model *model = lv_hashmap_get(&store->cache.items[LV_CACHED_MODEL], id);
    if (model && model->entry.last_frame != store->cache.frame) {
        model->entry.last_frame = store->cache.frame;
        for (size_t i = 0; i < model->submesh_count; i++) {
            model->submeshes[i].base.thumbnail->entry.last_frame = store->cache.frame;
            if (model->submeshes[i].emissive.thumbnail)
                model->submeshes[i].emissive.thumbnail->entry.last_frame = store->cache.frame;
        }
    }
    if (!model && has_thumbnails(store, whole, distance) && store->textures.budget) {
        model = upload(store, id, whole);
        store->textures.out_of_memory |= !model;
    }
    store->misses += !model;
    return model;
}

static GLuint full_texture_or(lv_model_store *store, const lv_texture_key *key, double distance, GLuint otherwise) {
    const GLuint whole = lv_texture_store_full(&store->textures, key, distance);
    store->misses += !whole;
    return whole ? whole : otherwise;
}

// While a thumbnail texel covers at most one pixel, GL would not use a finer mipmap, so the thumbnail is enough.
static void choose_texture(lv_model_store *store, lv_gpu_texture *texture, double pixels_per_repeat, double distance) {
    const lv_thumbnail *thumbnail = texture->thumbnail;
    const bool is_near = !thumbnail->is_one_pixel && pixels_per_repeat > LV_THUMBNAIL_SIDE;
    texture->name = is_near ? full_texture_or(store, texture->key, distance, thumbnail->array) : thumbnail->array;
}

static void choose_textures(lv_model_store *store, lv_gpu_mesh *mesh, const lv_used_mesh *used) {
    for (lv_gpu_submesh *submesh = mesh->submeshes; submesh < mesh->submeshes + mesh->submesh_count; submesh++) {
        const double pixels_per_repeat = submesh->metres_per_repeat * lv_max(used->pixels_per_metre, DBL_MIN);
        choose_texture(store, &submesh->base, pixels_per_repeat, used->distance);
        if (submesh->emissive.thumbnail)
            choose_texture(store, &submesh->emissive, pixels_per_repeat, used->distance);
        submesh->detail = submesh->detail_key ? full_texture_or(store, submesh->detail_key, 0, 0) : 0;
    }
}

// Models get the upload budget before full textures do.
static bool prepare_once(lv_model_store *store, const lv_batch_list *batches) {
    const lv_used_mesh *used = batches->meshes.items;
    store->misses = store->meshes.count = 0;
    for (size_t i = 0; i < batches->meshes.count; i++) {
        gpu_model *model = use_model(store, used[i].id, used[i].whole, used[i].distance);
        if (!LV_PUSH(&store->meshes, model ? &model->meshes[used[i].mesh->mesh_index] : NULL))
            return false;
    }
    for (size_t i = 0; i < store->meshes.count; i++)
        if (store->meshes.items[i])
            choose_textures(store, store->meshes.items[i], &used[i]);
    return lv_job_queue_submit(store->textures.queue) && !store->textures.out_of_memory;
}

bool lv_model_store_prepare(lv_model_store *store, const lv_batch_list *batches, bool is_streamed) {
    lv_cache_next_frame(&store->cache);
    store->textures.budget = is_streamed ? LV_UPLOAD_BUDGET : SIZE_MAX;
    bool ok = prepare_once(store, batches);
    while (ok && store->misses && !is_streamed) {
        lv_job_queue_finish(store->textures.queue);
        ok = prepare_once(store, batches);
    }
    lv_frame_stats *stats = store->textures.setup.stats;
    stats->pending = (size_t)lv_max((double)lv_job_queue_pending(store->textures.queue), store->misses > 0);
    stats->resident = store->cache.bytes;
    return ok;
}
