// The models and textures of the dat files, for the asset registry.
#include <stdio.h>
#include <stdlib.h>

#include "layers/dat/faults.h"
#include "layers/dat/models.h"
#include "layers/dat/textures.h"

typedef struct dat_provider {
    lv_asset_provider base;
    lv_dat_database database;
    lv_dat_catalogue *catalogue;
} dat_provider;

lv_dat_database *lv_dat_provider_database(lv_asset_provider *provider) {
    return &((dat_provider *)provider)->database;
}

lv_dat_catalogue *lv_dat_provider_catalogue(lv_asset_provider *provider) {
    return ((dat_provider *)provider)->catalogue;
}

static void close_provider(lv_asset_provider *provider) {
    lv_dat_catalogue_free(lv_dat_provider_catalogue(provider));
    lv_dat_database_close(lv_dat_provider_database(provider));
    free(provider);
}

static void load_model(lv_asset_provider *provider, lv_model_id id, lv_model *model) {
    lv_dat_load_model(lv_dat_provider_database(provider), lv_dat_provider_catalogue(provider), id, model);
}

static void load_collision_model(lv_asset_provider *provider, lv_model_id id, lv_model *model) {
    lv_dat_load_collision(lv_dat_provider_database(provider), id, model);
}

static bool load_texture(lv_asset_provider *provider, lv_texture_id id, lv_image *image, lv_error *err) {
    lv_dat_database *database = lv_dat_provider_database(provider);
    if (lv_is_fallback_texture(id))
        return lv_fallback_texture_load(id, image, err);
    if (lv_dat_load_texture(&database->files, lv_dat_provider_catalogue(provider), id, image, err))
        return true;
    lv_dat_database_report(database, err, "that texture is drawn grey");
    return false;
}

// A room is only ever seen from close by.
static bool needs_lods(lv_model_id id) {
    return lv_dat_model_use(id) != LV_DAT_AS_ROOM;
}

static lv_asset_name texture_name(lv_texture_id id) {
    lv_asset_name name = {"a plain stand-in"};
    if (!lv_is_fallback_texture(id))
        snprintf(name.text, sizeof name.text, "0x%08X", (uint32_t)id);
    return name;
}

static bool find_faults(lv_asset_provider *provider, lv_model_id id, lv_fault_finder *finder) {
    return lv_dat_find_model_faults(lv_dat_provider_database(provider), lv_dat_provider_catalogue(provider), id,
                                    finder);
}

static const lv_asset_provider_ops OPS = {
    .close = close_provider,
    .load_model = load_model,
    .load_texture = load_texture,
    .load_collision_model = load_collision_model,
    .needs_lods = needs_lods,
    .texture_name = texture_name,
    .find_faults = find_faults,
};

lv_asset_provider *lv_dat_provider_open(const char *path, const lv_dat_options *options, lv_error *err) {
    dat_provider *provider = calloc(1, sizeof *provider);
    if (!provider) {
        lv_out_of_memory(err);
        return NULL;
    }
    provider->base.ops = &OPS;
    if (lv_dat_database_open(&provider->database, path, options->no_highres, options->log, err) &&
        lv_dat_files_add_inputs(&provider->database.files, options->inputs, err) &&
        ((provider->catalogue = lv_dat_catalogue_new(provider->database.files.portal)) || lv_out_of_memory(err)))
        return &provider->base;
    close_provider(&provider->base);
    return NULL;
}
