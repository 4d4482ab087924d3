#include "assets/assets.h"

#include <stdio.h>
#include <stdlib.h>

#include "model/builtin/builtin.h"
#include "os/thread.h"

struct lv_assets {
    lv_asset_provider *provider, *mapped;
    lv_model_cache imports;

    lv_mutex *models_lock, *bounds_lock;
    lv_hashmap models; // lv_model by id, except imported ones
    lv_hashmap bounds; // lv_aabb by id
};

lv_assets *lv_assets_new(lv_asset_provider *provider, const char *importer, lv_error *err) {
    lv_assets *assets = malloc(sizeof *assets);
    if (assets)
        *assets = (lv_assets){.provider = provider,
                              .imports.importer.program = importer,
                              .models_lock = lv_mutex_new(),
                              .bounds_lock = lv_mutex_new()};
    else if (provider)
        provider->ops->close(provider);
    if (assets && assets->models_lock && assets->bounds_lock)
        return assets;
    lv_assets_free(assets);
    lv_out_of_memory(err);
    return NULL;
}

static void free_model(void *model) {
    lv_model_free(model);
    free(model);
}

void lv_assets_free(lv_assets *assets) {
    if (!assets)
        return;
    lv_hashmap_free(&assets->models, free_model);
    lv_hashmap_free(&assets->bounds, free);
    lv_mutex_free(assets->models_lock);
    lv_mutex_free(assets->bounds_lock);
    lv_model_cache_free(&assets->imports);
    if (assets->provider)
        assets->provider->ops->close(assets->provider);
    free(assets);
}

bool lv_assets_has_provider(const lv_assets *assets) {
    return assets->provider != NULL;
}

void lv_assets_set_mapped(lv_assets *assets, lv_asset_provider *provider) {
    assets->mapped = provider;
}

// NULL for an imported or built-in id.
static lv_asset_provider *provider_of(const lv_assets *assets, uint64_t id) {
    const lv_asset_source source = lv_asset_source_of(id);
    return source == LV_ASSET_PROVIDED ? assets->provider : source == LV_ASSET_MAPPED ? assets->mapped : NULL;
}

// With no provider, every operation is NULL.
static const lv_asset_provider_ops *ops_for(const lv_assets *assets, uint64_t id) {
    static const lv_asset_provider_ops none = {0};
    return provider_of(assets, id) ? provider_of(assets, id)->ops : &none;
}

lv_model_cache *lv_assets_begin_import(lv_assets *assets, lv_inputs *inputs, lv_log log) {
    assets->imports.textures.inputs = inputs;
    assets->imports.textures.log = log;
    return &assets->imports;
}

void lv_assets_end_import(lv_assets *assets) {
    assets->imports.textures.inputs = NULL;
    assets->imports.textures.log = (lv_log){0};
    lv_subprocess_end(&assets->imports.importer);
}

lv_model_cache *lv_assets_imports(lv_assets *assets) {
    return &assets->imports;
}

const lv_imported_model *lv_assets_imported(const lv_assets *assets, lv_model_id id) {
    return lv_asset_source_of(id) == LV_ASSET_IMPORTED ? lv_model_cache_get(&assets->imports, id) : NULL;
}

void lv_assets_load_model(lv_assets *assets, lv_model_id id, lv_model *model) {
    if (lv_asset_source_of(id) == LV_ASSET_BUILTIN)
        lv_builtin_model(id, model);
    else if (ops_for(assets, id)->load_model)
        ops_for(assets, id)->load_model(provider_of(assets, id), id, model);
}

// The caller holds `models_lock`.
static lv_model *load_resident(lv_assets *assets, lv_model_id id) {
    lv_model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    lv_assets_load_model(assets, id, model);
    if (!model->out_of_memory && lv_hashmap_put(&assets->models, id, model))
        return model;
    free_model(model);
    return NULL;
}

static const lv_model *find_resident(lv_assets *assets, lv_model_id id, bool may_load) {
    const lv_imported_model *imported = lv_assets_imported(assets, id);
    if (imported)
        return &imported->model;
    lv_mutex_lock(assets->models_lock);
    const lv_model *model = lv_hashmap_get(&assets->models, id);
    if (!model && may_load)
        model = load_resident(assets, id);
    lv_mutex_unlock(assets->models_lock);
    return model;
}

const lv_model *lv_assets_model(lv_assets *assets, lv_model_id id) {
    return find_resident(assets, id, true);
}

const lv_model *lv_assets_resident_model(lv_assets *assets, lv_model_id id) {
    return find_resident(assets, id, false);
}

static lv_aabb bounds_of(const lv_model *model) {
    return lv_model_swept_bounds(model, LV_IDENTITY, 1);
}

// Computes a model's bounds and caches them. The caller holds `bounds_lock`.
static lv_aabb *measure_model(lv_assets *assets, lv_model_id id) {
    lv_model model = {0};
    lv_assets_load_model(assets, id, &model);
    if (lv_model_is_empty(&model) && !model.motion && lv_assets_has_collision_model(assets, id))
        lv_assets_load_collision_model(assets, id, &model);
    lv_aabb *bounds = model.out_of_memory ? NULL : malloc(sizeof *bounds);
    if (bounds)
        *bounds = bounds_of(&model);
    lv_model_free(&model);
    if (bounds && lv_hashmap_put(&assets->bounds, id, bounds))
        return bounds;
    free(bounds);
    return NULL;
}

bool lv_assets_known_bounds(const lv_assets *assets, lv_model_id id, lv_aabb *bounds) {
    const lv_asset_provider_ops *ops = ops_for(assets, id);
    if (ops->known_bounds)
        *bounds = ops->known_bounds(provider_of(assets, id), id);
    return ops->known_bounds != NULL;
}

bool lv_assets_model_bounds(lv_assets *assets, lv_model_id id, lv_aabb *bounds) {
    if (lv_assets_known_bounds(assets, id, bounds))
        return true;
    const lv_imported_model *imported = lv_assets_imported(assets, id);
    if (imported) {
        *bounds = bounds_of(&imported->model);
        return true;
    }
    lv_mutex_lock(assets->bounds_lock);
    const lv_aabb *known = lv_hashmap_get(&assets->bounds, id);
    if (!known)
        known = measure_model(assets, id);
    lv_mutex_unlock(assets->bounds_lock);
    *bounds = known ? *known : LV_EMPTY_AABB;
    return known != NULL;
}

bool lv_assets_has_collision_model(const lv_assets *assets, lv_model_id id) {
    return ops_for(assets, id)->load_collision_model != NULL;
}

void lv_assets_load_collision_model(lv_assets *assets, lv_model_id id, lv_model *model) {
    assets->provider->ops->load_collision_model(assets->provider, id, model);
}

bool lv_assets_needs_lods(const lv_assets *assets, lv_model_id id) {
    const lv_asset_provider_ops *ops = ops_for(assets, id);
    // Built-in models come with their own LODs, and clusters stand in for mapped ones.
    return ops->needs_lods ? ops->needs_lods(id) : lv_asset_source_of(id) < LV_ASSET_BUILTIN;
}

bool lv_assets_texture(lv_assets *assets, lv_texture_id id, lv_image *image, lv_error *err) {
    if (lv_asset_source_of(id) == LV_ASSET_BUILTIN)
        return lv_builtin_texture(id, image, err);
    if (lv_asset_source_of(id) == LV_ASSET_IMPORTED)
        return lv_texture_cache_image(&assets->imports.textures, id, image, err);
    if (id && ops_for(assets, id)->load_texture) {
        if (assets->provider->ops->load_texture(assets->provider, id, image, err))
            return true;
        if (err->code == LV_ERROR_MEMORY)
            return false;
    }
    if (!lv_image_new(image, 1, 1, err))
        return false;
    image->pixels[0] = id ? LV_PLACEHOLDER_GREY : (lv_rgba){255, 255, 255, 255};
    return true;
}

const char *lv_assets_model_name(const lv_assets *assets, lv_model_id id, lv_asset_name *buffer) {
    if (lv_asset_source_of(id) == LV_ASSET_BUILTIN)
        return lv_builtin_name(id);
    if (lv_asset_source_of(id) == LV_ASSET_IMPORTED)
        return lv_model_cache_get(&assets->imports, id)->name;
    if (ops_for(assets, id)->model_name)
        *buffer = ops_for(assets, id)->model_name(provider_of(assets, id), id);
    else
        snprintf(buffer->text, sizeof buffer->text, "0x%08X", (uint32_t)id);
    return buffer->text;
}

lv_asset_name lv_assets_texture_name(const lv_assets *assets, lv_texture_id id) {
    const lv_asset_provider_ops *ops = ops_for(assets, id);
    lv_asset_name name = ops->texture_name ? ops->texture_name(id) : (lv_asset_name){""};
    if (lv_asset_source_of(id) == LV_ASSET_BUILTIN)
        snprintf(name.text, sizeof name.text, "%s", lv_builtin_texture_name(id));
    if (lv_asset_source_of(id) == LV_ASSET_IMPORTED) {
        const lv_image *image = &lv_texture_cache_get(&assets->imports.textures, id)->image;
        snprintf(name.text, sizeof name.text, "%d x %d", image->width, image->height);
    }
    return name;
}

bool lv_assets_find_faults(lv_assets *assets, lv_model_id id, lv_fault_finder *finder) {
    const lv_asset_provider_ops *ops = ops_for(assets, id);
    return !ops->find_faults || ops->find_faults(assets->provider, id, finder);
}
