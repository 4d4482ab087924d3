#include "render/texture_store.h"

#include <stdlib.h>

#include "core/hash.h"

enum { PAGE_LAYERS = 256 }; // every GL 3.3 driver allows this many

struct lv_texture_key {
    lv_texture_id id;
    lv_texture_sampler sampler;
    double cutoff;
};

typedef struct decoded {
    lv_mipmaps mipmaps;
    bool is_one_pixel;
} decoded;

typedef struct full_texture {
    lv_cache_entry entry;
    GLuint name;
    lv_mipmaps mipmaps; // kept until the upload is complete
    int level, row;     // where the upload continues
} full_texture;

static void discard(int kind, void *result) {
    (void)kind;
    lv_mipmaps_free(&((decoded *)result)->mipmaps);
    free(result);
}

static size_t sampler_index(lv_texture_sampler sampler) {
    return ((size_t)sampler.nearest * LV_WRAPS + sampler.v) * LV_WRAPS + sampler.u;
}

// Takes ownership of the image. An image smaller than a thumbnail is enlarged in the way that its sampler would magnify
// it.
static bool make_thumbnail(lv_mipmaps *mipmaps, lv_image image, const lv_texture_key *key, lv_error *err) {
    const int side = LV_THUMBNAIL_SIDE;
    const lv_texture_sampler sampler = key->sampler;
    const bool is_wide = image.width > image.height;
    const bool long_repeats = (is_wide ? sampler.u : sampler.v) == LV_WRAP_REPEAT,
               short_repeats = (is_wide ? sampler.v : sampler.u) == LV_WRAP_REPEAT;
    if (image.width <= side && image.height <= side && (sampler.nearest || long_repeats != short_repeats)) {
        lv_image original = image;
        const bool ok = sampler.nearest ? lv_image_resize(&original, side, side, &image, err)
                                        : lv_image_stretch(&original, is_wide ? side : original.width,
                                                           is_wide ? original.height : side, long_repeats, &image, err);
        lv_image_free(&original);
        if (!ok)
            return false;
    }
    // Only the short side can still need enlarging, and only enlarging reads across an edge.
    return lv_mipmaps_make_square(mipmaps, image, side, short_repeats, key->cutoff, err);
}

// The job's key is the address of an lv_texture_key.
static void *decode(void *context, int kind, uint64_t address, const void *input) {
    (void)input;
    const lv_texture_key *key = (const lv_texture_key *)(uintptr_t)address;
    decoded *result = calloc(1, sizeof *result);
    lv_image image;
    lv_error err;
    if (!result || !lv_assets_texture(((const lv_texture_store *)context)->assets, key->id, &image, &err)) {
        free(result);
        return NULL;
    }
    result->is_one_pixel = lv_image_area(&image) == 1;
    if (kind == LV_CACHED_TEXTURE ? lv_mipmaps_make(&result->mipmaps, image, key->cutoff, &err)
                                  : make_thumbnail(&result->mipmaps, image, key, &err))
        return result;
    discard(kind, result);
    return NULL;
}

bool lv_texture_store_open(lv_texture_store *store, const lv_gl_setup *setup, lv_assets *assets, lv_cache *cache,
                           int threads) {
    *store = (lv_texture_store){.setup = *setup,
                                .assets = assets,
                                .cache = cache,
                                .queue = lv_job_queue_open(&(lv_job_queue_options){
                                    .make = decode, .discard = discard, .context = store, .threads = threads})};
    return store->queue != NULL;
}

void lv_texture_store_close(lv_texture_store *store) {
    lv_job_queue_close(store->queue);
    lv_hashmap_free(&store->keys, free);
    for (lv_texture_array *texture_array = store->texture_arrays;
         texture_array < store->texture_arrays + LV_COUNT(store->texture_arrays); texture_array++) {
        glDeleteTextures((GLsizei)texture_array->pages.count, texture_array->pages.items);
        free(texture_array->pages.items);
        free(texture_array->slots.gaps.items);
    }
}

const lv_texture_key *lv_texture_store_key(lv_texture_store *store, const lv_material *material) {
    const lv_texture_key wanted = {material->texture, material->sampler,
                                   material->blend == LV_BLEND_OPAQUE ? material->cutoff : 0};
    const uint64_t hash =
        lv_hash(lv_hash(wanted.id) + (uint64_t)(wanted.cutoff * 1024)) + sampler_index(wanted.sampler);
    lv_texture_key *key = lv_hashmap_get(&store->keys, hash);
    if (key)
        return key;
    key = malloc(sizeof *key);
    if (key && lv_hashmap_put(&store->keys, hash, key)) {
        *key = wanted;
        return key;
    }
    free(key);
    store->out_of_memory = true;
    return NULL;
}

void lv_texture_store_spend(lv_texture_store *store, size_t bytes) {
    store->budget -= bytes < store->budget ? bytes : store->budget;
    store->setup.stats->uploaded += bytes;
}

// Returns NULL until the texture has been decoded and the frame has some upload budget left.
static decoded *take(lv_texture_store *store, int kind, const lv_texture_key *key, double distance) {
    const bool is_ready = lv_job_queue_request(store->queue, kind, (uintptr_t)key, distance);
    return is_ready && store->budget ? lv_job_queue_take(store->queue, kind, (uintptr_t)key) : NULL;
}

// Uploads a thumbnail into a free layer. Returns false if out of memory.
static bool upload_thumbnail(lv_texture_store *store, const lv_mipmaps *mipmaps, lv_texture_sampler sampler,
                             lv_thumbnail *thumbnail) {
    lv_texture_array *texture_array = thumbnail->texture_array = &store->texture_arrays[sampler_index(sampler)];
    if (!LV_RESERVE(&texture_array->pages, 1))
        return false;
    thumbnail->slot = lv_range_alloc(&texture_array->slots, 1).first;
    if (thumbnail->slot / PAGE_LAYERS == texture_array->pages.count)
        texture_array->pages.items[texture_array->pages.count++] =
            lv_gl_texture_array(&store->setup, LV_UNIT_TEXTURE, mipmaps, PAGE_LAYERS, GL_RGBA8, sampler);
    thumbnail->array = texture_array->pages.items[thumbnail->slot / PAGE_LAYERS];
    thumbnail->layer = (int)(thumbnail->slot % PAGE_LAYERS);
    lv_gl_bind(LV_UNIT_TEXTURE, GL_TEXTURE_2D_ARRAY, thumbnail->array);
    lv_gl_upload_layer(thumbnail->layer, mipmaps);
    lv_texture_store_spend(store, thumbnail->entry.bytes);
    return true;
}

lv_thumbnail *lv_texture_store_thumbnail(lv_texture_store *store, const lv_texture_key *key, double distance) {
    lv_thumbnail *thumbnail = lv_cache_get(store->cache, LV_CACHED_THUMBNAIL, (uintptr_t)key);
    decoded *result = thumbnail ? NULL : take(store, LV_CACHED_THUMBNAIL, key, distance);
    if (!result)
        return thumbnail;
    thumbnail = malloc(sizeof *thumbnail);
    if (thumbnail)
        *thumbnail = (lv_thumbnail){{lv_mipmaps_bytes(&result->mipmaps)}, .is_one_pixel = result->is_one_pixel};
    const bool is_pasted = thumbnail && upload_thumbnail(store, &result->mipmaps, key->sampler, thumbnail);
    discard(LV_CACHED_THUMBNAIL, result);
    if (is_pasted && lv_cache_add(store->cache, LV_CACHED_THUMBNAIL, (uintptr_t)key, &thumbnail->entry))
        return thumbnail;
    if (!is_pasted)
        free(thumbnail);
    store->out_of_memory = true;
    return NULL;
}

static full_texture *begin_upload(lv_texture_store *store, const lv_texture_key *key, decoded *result) {
    full_texture *full = malloc(sizeof *full);
    if (!full) {
        discard(LV_CACHED_TEXTURE, result);
        store->out_of_memory = true;
        return NULL;
    }
    *full =
        (full_texture){{lv_mipmaps_bytes(&result->mipmaps)},
                       lv_gl_texture_array(&store->setup, LV_UNIT_TEXTURE, &result->mipmaps, 1, GL_RGBA8, key->sampler),
                       result->mipmaps};
    free(result);
    store->out_of_memory |= !lv_cache_add(store->cache, LV_CACHED_TEXTURE, (uintptr_t)key, &full->entry);
    return store->out_of_memory ? NULL : full;
}

static void upload_more(lv_texture_store *store, full_texture *full) {
    lv_gl_bind(LV_UNIT_TEXTURE, GL_TEXTURE_2D_ARRAY, full->name);
    while (store->budget && full->level < full->mipmaps.count) {
        const lv_image *image = &full->mipmaps.levels[full->level];
        const size_t row_bytes = (size_t)image->width * sizeof(lv_rgba), allowed = 1 + store->budget / row_bytes;
        const int rows = (int)lv_min(image->height - full->row, (double)allowed);
        lv_gl_upload_rows(0, full->level, image, full->row, rows);
        lv_texture_store_spend(store, (size_t)rows * row_bytes);
        full->row = (full->row + rows) % image->height;
        full->level += !full->row;
    }
    if (full->level == full->mipmaps.count)
        lv_mipmaps_free(&full->mipmaps);
}

GLuint lv_texture_store_full(lv_texture_store *store, const lv_texture_key *key, double distance) {
    full_texture *full = lv_cache_get(store->cache, LV_CACHED_TEXTURE, (uintptr_t)key);
    decoded *result = full ? NULL : take(store, LV_CACHED_TEXTURE, key, distance);
    if (result)
        full = begin_upload(store, key, result);
    if (full && full->mipmaps.count)
        upload_more(store, full);
    return full && !full->mipmaps.count ? full->name : 0;
}

void lv_texture_store_destroy_entry(int kind, lv_cache_entry *item) {
    if (kind == LV_CACHED_THUMBNAIL) {
        const lv_thumbnail *thumbnail = (lv_thumbnail *)item;
        lv_range_release(&thumbnail->texture_array->slots, (lv_span){thumbnail->slot, 1});
    } else {
        glDeleteTextures(1, &((full_texture *)item)->name);
        lv_mipmaps_free(&((full_texture *)item)->mipmaps);
    }
    free(item);
}
