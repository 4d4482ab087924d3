// The asset registry: turns model and texture ids into their data. It needs no world.
//
//     lv_assets *assets = lv_assets_new(NULL, NULL, &err); // or with a provider from lv_dat_provider_open
//     const lv_model *model = assets ? lv_assets_model(assets, lv_builtin_id(LV_WELL)) : NULL;
//     lv_image image;
//     if (model && lv_assets_texture(assets, model->submeshes.items[0].material.texture, &image, &err))
//         lv_image_free(&image);
//     lv_assets_free(assets);
//
// An asset comes from one of the sources of model/asset_id.h. Importing, and any other change to the cache of
// imports, needs exclusive access to the registry. Everything else is safe from any number of threads.
#pragma once

#include "assets/model_cache.h"

typedef struct lv_assets lv_assets;

// Collects missing or damaged assets. A finder serves one world and one thread. The caller frees the hash map.
typedef struct lv_fault_finder {
    lv_log log;          // receives each fault and its effect, perhaps more than once
    lv_hashmap verified; // ids of the shared assets that have been read without a fault
} lv_fault_finder;

typedef struct lv_asset_name {
    char text[160];
} lv_asset_name;

// A set of assets that are loaded on demand, such as those of the dat files. An implementation embeds this as its first
// member, and uses ids whose source is LV_ASSET_PROVIDED or LV_ASSET_MAPPED. Unless it has `model_name`, the low 32
// bits of a model id are the number that users see.
typedef struct lv_asset_provider lv_asset_provider;

typedef struct lv_asset_provider_ops {
    void (*close)(lv_asset_provider *provider);

    // An asset that cannot be read gives one warning. The model then stays empty, and loading the texture fails.
    void (*load_model)(lv_asset_provider *provider, lv_model_id id, lv_model *model);
    bool (*load_texture)(lv_asset_provider *provider, lv_texture_id id, lv_image *image, lv_error *err);

    // The rest may be NULL. Each implements the lv_assets function of the same name.
    void (*load_collision_model)(lv_asset_provider *provider, lv_model_id id, lv_model *model);
    bool (*needs_lods)(lv_model_id id);
    lv_aabb (*known_bounds)(const lv_asset_provider *provider, lv_model_id id);
    lv_asset_name (*model_name)(const lv_asset_provider *provider, lv_model_id id);
    lv_asset_name (*texture_name)(lv_texture_id id);
    bool (*find_faults)(lv_asset_provider *provider, lv_model_id id, lv_fault_finder *finder);
} lv_asset_provider_ops;

struct lv_asset_provider {
    const lv_asset_provider_ops *ops;
};

// Takes ownership of `provider`, which may be NULL, also when it fails. `importer` is the program that reads model
// files, as in os/subprocess.h, and must outlive the registry.
lv_assets *lv_assets_new(lv_asset_provider *provider, const char *importer, lv_error *err);
void lv_assets_free(lv_assets *assets);

bool lv_assets_has_provider(const lv_assets *assets);

// Sets the provider of the ids whose source is LV_ASSET_MAPPED. The registry does not own it, and never closes it.
void lv_assets_set_mapped(lv_assets *assets, lv_asset_provider *provider);

// Model and texture files may be loaded into the returned cache until lv_assets_end_import. Each file that is looked
// for is added to `inputs`, which may be NULL. The registry keeps neither `inputs` nor `log` after that.
lv_model_cache *lv_assets_begin_import(lv_assets *assets, lv_inputs *inputs, lv_log log);
void lv_assets_end_import(lv_assets *assets);

// The cache of every model and texture that has been imported so far.
lv_model_cache *lv_assets_imports(lv_assets *assets);

// NULL unless the model is an imported one.
const lv_imported_model *lv_assets_imported(const lv_assets *assets, lv_model_id id);

// Loads a model and keeps it until the registry is freed. A model that cannot be read is empty. NULL when memory ran
// out. Code that meets an unbounded number of models uses the next two functions and an lv_cache instead.
const lv_model *lv_assets_model(lv_assets *assets, lv_model_id id);

// Returns the model if it is already in memory, as every imported model is. Otherwise NULL.
const lv_model *lv_assets_resident_model(lv_assets *assets, lv_model_id id);

// Loads a private copy of a provided or built-in model into an empty `model`. The caller checks `out_of_memory` and
// frees it.
void lv_assets_load_model(lv_assets *assets, lv_model_id id, lv_model *model);

// Finds the bounds of the drawn triangles in all their poses or, if there are none, of the collision model. The
// registry caches the box but not the model. False when memory ran out.
bool lv_assets_model_bounds(lv_assets *assets, lv_model_id id, lv_aabb *bounds);

// Gives bounds that hold a model, if they are known without loading it. They may be a little large.
bool lv_assets_known_bounds(const lv_assets *assets, lv_model_id id, lv_aabb *bounds);

// Returns true if the model has collision geometry apart from its drawn triangles. Only then may the next function be
// called, which loads that geometry as lv_assets_load_model does.
bool lv_assets_has_collision_model(const lv_assets *assets, lv_model_id id);
void lv_assets_load_collision_model(lv_assets *assets, lv_model_id id, lv_model *model);

// Returns true if levels of detail should be generated for the model before it is drawn.
bool lv_assets_needs_lods(const lv_assets *assets, lv_model_id id);

// Decodes a texture for the caller to free. Id 0 is plain white. A provided texture that cannot be read is plain grey,
// with a warning. Fails only when memory ran out.
bool lv_assets_texture(lv_assets *assets, lv_texture_id id, lv_image *image, lv_error *err);

// The name that tables show: "0x01000134", "builtin:inn", "way/42", or the path that a scene gives. The result may
// point into `buffer`.
const char *lv_assets_model_name(const lv_assets *assets, lv_model_id id, lv_asset_name *buffer);

// A few words for the inspector: "0x05001234", "thatch" or "512 x 512".
lv_asset_name lv_assets_texture_name(const lv_assets *assets, lv_texture_id id);

// Reads a provided model and its textures again, and reports each fault even if it has already been logged as a
// warning. Other models are skipped. False when memory ran out.
bool lv_assets_find_faults(lv_assets *assets, lv_model_id id, lv_fault_finder *finder);
