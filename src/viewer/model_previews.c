#include "viewer/model_previews.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "core/text.h"
#include "formats/dat/ids.h"
#include "layers/dat/models.h"
#include "model/inspect.h"
#include "os/thread.h"
#include "render/gl.h"
#include "scene/model_finder.h"
#include "scene/scene_layer.h"
#include "viewer/thumbnail.h"

enum { CACHE_BYTES = 64 << 20 }; // a thousand thumbnails
enum { MAX_THREADS = 4 };        // each holds a whole model, and has an importer process
enum { Y_UP, Z_UP };             // the kinds of job

#define MIN_HOUSE_SIDE 2.5 // metres, in each direction
#define BASE_FRACTION 0.1  // of a model's height

static void destroy(void *context, int kind, lv_cache_entry *entry) {
    (void)context, (void)kind;
    lv_model_preview *preview = (lv_model_preview *)entry;
    if (preview->texture)
        glDeleteTextures(1, &preview->texture);
    lv_image_free(&preview->image);
    free(preview->fault);
    free(preview);
}

static void discard(int kind, void *preview) {
    if (preview)
        destroy(NULL, kind, preview);
}

static bool is_house_sized(const lv_model *model) {
    const double top_of_base = lv_lerp(model->bounds.min.z, model->bounds.max.z, BASE_FRACTION);
    lv_rect base = model->parts.count ? lv_aabb_rect(model->bounds) : LV_EMPTY_RECT;
    for (size_t i = 0; i < model->vertices.count; i++) {
        const lv_vec3 at = lv_vertex_position(&model->vertices.items[i]);
        if (at.z <= top_of_base)
            base = lv_rect_union(base, (lv_rect){lv_vec3_xy(at), lv_vec3_xy(at)});
    }
    return lv_min(lv_min(base.max.x - base.min.x, base.max.y - base.min.y),
                  model->bounds.max.z - model->bounds.min.z) >= MIN_HOUSE_SIDE;
}

static bool describe(lv_assets *assets, lv_model_id id, lv_model_preview *preview, lv_error *err) {
    const lv_imported_model *imported = lv_assets_imported(assets, id);
    const lv_model *model = id ? lv_assets_model(assets, id) : NULL;
    if (!model)
        return lv_out_of_memory(err);
    if (imported && imported->fault)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "%s", imported->fault);
    preview->size = lv_vec3_sub(model->bounds.max, model->bounds.min);
    preview->triangles = lv_model_lod_triangles(model, 0);
    preview->is_house_sized = is_house_sized(model);
    // By convention a file's front is its +Z, which becomes south.
    return lv_thumbnail_draw(assets, model, imported ? 180 : 0, &preview->image, err);
}

// NULL when memory ran out.
static lv_model_preview *preview_of(lv_assets *assets, lv_model_id id) {
    lv_model_preview *preview = calloc(1, sizeof *preview);
    lv_error err;
    if (!preview)
        return NULL;
    preview->entry.bytes = sizeof(lv_rgba) * LV_THUMBNAIL_SIDE * LV_THUMBNAIL_SIDE;
    if (describe(assets, id, preview, &err) || (preview->fault = lv_text_copy(err.message)) != NULL)
        return preview;
    discard(0, preview);
    return NULL;
}

// Each model gets a registry of its own, so that its memory is freed as soon as it has been drawn.
static void *make(void *context, int kind, uint64_t key, const void *model) {
    (void)context, (void)key;
    lv_assets *assets = lv_assets_new(NULL, NULL, &(lv_error){0});
    if (!assets)
        return NULL;
    lv_model_finder finder = lv_model_finder_make(assets, "the scene", ".");
    lv_assets_begin_import(assets, NULL, (lv_log){0});
    const lv_model_id id =
        lv_model_finder_find(&finder, &(lv_scene_object){.model = model, .scale = 1, .is_z_up = kind == Z_UP});
    lv_assets_end_import(assets);
    lv_model_preview *preview = preview_of(assets, id);
    lv_model_finder_free(&finder);
    lv_assets_free(assets);
    return preview;
}

static lv_model_preview *request(lv_model_previews *previews, int kind, uint64_t key, const char *model, size_t order) {
    if (!lv_job_queue_has(previews->queue, kind, key))
        lv_job_queue_add(previews->queue, kind, key, model, strlen(model) + 1);
    return lv_job_queue_request(previews->queue, kind, key, (double)order)
               ? lv_job_queue_take(previews->queue, kind, key)
               : NULL;
}

// A dat model is small, and needs the world, which a worker might outlive. One is drawn here in each round.
static lv_model_preview *draw_dat_model(lv_model_previews *previews, const lv_world *world, uint32_t record) {
    if (previews->has_drawn)
        return NULL;
    previews->has_drawn = true;
    return preview_of(lv_world_assets(world), lv_dat_model_id(record, LV_DAT_AS_OBJECT));
}

lv_model_preview *lv_model_previews_get(lv_model_previews *previews, const lv_world *world, const char *model,
                                        bool is_z_up, size_t order) {
    if (!previews->queue) {
        previews->cache = lv_cache_make(destroy, NULL, CACHE_BYTES);
        previews->queue = lv_job_queue_open(
            &(lv_job_queue_options){make, discard, .threads = lv_clamp_int(lv_thread_count() - 1, 1, MAX_THREADS)});
    }
    uint32_t record;
    const bool is_dat = lv_assets_has_provider(lv_world_assets(world)) && lv_dat_id_parse(model, &record);
    const int kind = is_z_up ? Z_UP : Y_UP;
    const uint64_t key = lv_hash(lv_text_hash(model) + lv_file_stamp_of(is_dat ? lv_scene_of(world)->terrain : model));
    lv_model_preview *preview = lv_cache_get(&previews->cache, kind, key);
    if (preview || !previews->queue)
        return preview;
    preview = is_dat ? draw_dat_model(previews, world, record) : request(previews, kind, key, model, order);
    return preview && lv_cache_add(&previews->cache, kind, key, &preview->entry) ? preview : NULL;
}

void lv_model_previews_end_round(lv_model_previews *previews) {
    if (!previews->queue)
        return;
    lv_job_queue_submit(previews->queue); // if memory has run out, the previews are only missing
    lv_cache_next_frame(&previews->cache);
    previews->has_drawn = false;
}

void lv_model_previews_free(lv_model_previews *previews) {
    if (previews->queue)
        lv_job_queue_close(previews->queue);
    lv_cache_free(&previews->cache);
    *previews = (lv_model_previews){0};
}
