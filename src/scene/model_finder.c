#include "scene/model_finder.h"

#include <string.h>

#include "core/text.h"
#include "formats/dat/ids.h"
#include "layers/dat/models.h"
#include "model/builtin/builtin.h"

static bool starts_with_nocase(const char *name, const char *prefix) {
    char start[16];
    snprintf(start, sizeof start, "%.*s", (int)strlen(prefix), name);
    return lv_text_equal_nocase(start, prefix);
}

lv_model_finder lv_model_finder_make(lv_assets *assets, const char *file, const char *folder) {
    return (lv_model_finder){.assets = assets, .file = file, .folder = folder};
}

// Returns zero, with the reason in `why`, if the dat files have no such model.
static lv_model_id find_in_dat(const lv_model_finder *finder, const char *name, uint32_t record, lv_error *why) {
    if (!lv_assets_has_provider(finder->assets)) {
        lv_error_set(why, LV_ERROR_MISSING, "%s is the id of a dat model, and the terrain is no dat world", name);
        return 0;
    }
    // Even a building is loaded as an object, because it has no rooms here and its doorways would lead nowhere.
    const lv_model_id id = lv_dat_model_id(record, LV_DAT_AS_OBJECT);
    const lv_dat_type type = lv_dat_type_of(record);
    if (type == LV_DAT_GFX_OBJ || type == LV_DAT_SETUP) {
        const lv_model *model = lv_assets_model(finder->assets, id);
        if (!model || !lv_model_is_empty(model))
            return model || lv_out_of_memory(why) ? id : 0;
    }
    lv_error_set(why, LV_ERROR_MISSING, "the dat files have no model %s", name);
    return 0;
}

static lv_model_id resolve(const lv_model_finder *finder, const lv_scene_object *object) {
    const lv_model_request request = {
        .name = object->model, .folder = finder->folder, .is_z_up = object->is_z_up, .scale = object->scale};
    lv_model_id id;
    uint32_t record;
    lv_error why = {0};
    if (starts_with_nocase(object->model, "builtin:")) {
        if (lv_builtin_find(object->model, &id, &why))
            return id;
    } else if (starts_with_nocase(object->model, "0x") && lv_dat_id_parse(object->model, &record)) {
        id = find_in_dat(finder, object->model, record, &why);
        if (id || why.code == LV_ERROR_MEMORY)
            return id;
    } else {
        return lv_model_cache_load(lv_assets_imports(finder->assets), &request);
    }
    lv_error_prefix(&why, "%s: %s[%zu].model", finder->file, lv_scene_list_name(object->kind), object->index);
    return lv_model_cache_placeholder(lv_assets_imports(finder->assets), &request, &why);
}

lv_model_id lv_model_finder_find(lv_model_finder *finder, const lv_scene_object *object) {
    const uint64_t key = lv_text_hash(object->model) + object->is_z_up;
    lv_model_id *id = lv_hashmap_get(&finder->found, key);
    if (id)
        return *id;
    id = lv_arena_copy(&finder->arena, &(lv_model_id){resolve(finder, object)}, 1, sizeof *id);
    return id && *id && lv_hashmap_put(&finder->found, key, id) ? *id : 0;
}

static lv_rect footprint_of_model(lv_assets *assets, lv_model_id id) {
    if (lv_asset_source_of(id) == LV_ASSET_BUILTIN)
        return lv_builtin_is_building(id) ? lv_builtin_footprint((lv_builtin)lv_asset_key(id)) : (lv_rect){0};
    const lv_imported_model *imported = lv_assets_imported(assets, id);
    const lv_transform to_file = {imported ? imported->origin : (lv_vec3){0}, LV_NO_ROTATION};
    return lv_aabb_rect(lv_aabb_transform(lv_assets_resident_model(assets, id)->bounds, to_file, 1));
}

lv_rect lv_model_finder_footprint(const lv_model_finder *finder, const lv_scene_object *object, lv_model_id id) {
    if (object->has_footprint)
        return object->footprint;
    const lv_rect rect = footprint_of_model(finder->assets, id);
    return (lv_rect){lv_vec2_scale(rect.min, object->scale), lv_vec2_scale(rect.max, object->scale)};
}

static bool is_used(const lv_instances *instances, lv_model_id id) {
    for (size_t i = 0; i < instances->count; i++)
        if (instances->items[i].model == id)
            return true;
    return false;
}

void lv_model_finder_forget_placeholders(lv_model_finder *finder, const lv_instances *in_use) {
    lv_model_cache *imports = lv_assets_imports(finder->assets);
    for (size_t i = 0; i < imports->models.count; i++) {
        const lv_imported_model *entry = imports->models.items[i];
        const lv_model_id id = lv_asset_id(LV_ASSET_IMPORTED, i);
        if (entry->is_placeholder && !lv_model_is_empty(&entry->model) && !is_used(in_use, id)) {
            lv_model_cache_discard(imports, id);
            lv_hashmap_clear(&finder->found);
        }
    }
}

void lv_model_finder_free(lv_model_finder *finder) {
    lv_hashmap_free(&finder->found, NULL);
    lv_arena_free(&finder->arena);
}
