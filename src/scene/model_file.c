#include "scene/model_file.h"

#include <stdlib.h>
#include <string.h>

#define ONLY_MODEL lv_asset_id(LV_ASSET_IMPORTED, 0)

static bool import_model(lv_world *world, const lv_open_options *options, lv_error *err) {
    const char *path = lv_scene_of(world)->terrain;
    char *folder = lv_path_folder(path);
    lv_assets *assets = lv_world_assets(world);
    lv_model_cache *cache = lv_assets_begin_import(assets, options->inputs, options->log);
    const bool is_loaded = folder && lv_model_cache_load(cache, &(lv_model_request){lv_path_name(path), folder,
                                                                                    .scale = 1, .is_required = true});
    lv_assets_end_import(assets);
    free(folder);
    if (!is_loaded)
        return lv_out_of_memory(err);
    const char *fault = lv_assets_imported(assets, ONLY_MODEL)->fault;
    return !fault || LV_FAIL(err, LV_ERROR_CORRUPT, "%s", fault);
}

lv_world *lv_world_of_model_file(lv_scene scene, const lv_open_options *options, lv_error *err) {
    lv_heightmap token = {.scale = 1, .cell = {LV_STANDARD_CELL, LV_STANDARD_CELL}};
    if (!lv_raster_new(&token.raster, 2, 2, 1, LV_SAMPLE_U16, err)) {
        lv_scene_free(&scene);
        return NULL;
    }
    memset(token.raster.samples, 0, lv_raster_area(&token.raster) * sizeof(uint16_t));
    lv_world *world = lv_world_of_heightmap(token, "", scene, options, err);
    if (world && import_model(world, options, err))
        return world;
    lv_world_close(world);
    return NULL;
}

bool lv_world_is_model_file(const lv_world *world) {
    return lv_scene_of(world)->terrain_kind == LV_TERRAIN_NONE;
}

bool lv_subject_of_model_file(const lv_world *world, lv_subject *subject, lv_error *err) {
    return lv_subject_of_model(world, &(lv_instance){.model = ONLY_MODEL, .scale = 1}, subject, err);
}
