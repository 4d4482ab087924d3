#include "scene/model_finder.h"

#include <string.h>

#include "core/text.h"
#include "formats/dat/ids.h"
#include "layers/dat/models.h"
#include "model/builtin/builtin.h"

// In any letter case.
static bool starts_with(const char *name, const char *prefix) {
    char start[16];
    snprintf(start, sizeof start, "%.*s", (int)strlen(prefix), name);
    return lv_text_equal_nocase(start, prefix);
}

// The box is empty if the files have no such model. NULL when memory ran out.
static const lv_aabb *bounds_in_dat(lv_model_finder *f, lv_model_id id) {
    lv_aabb *bounds = lv_hashmap_get(&f->dat_bounds, id);
    if (bounds)
        return bounds;
    lv_model model = {0};
    const lv_dat_type type = lv_dat_type_of((uint32_t)id);
    if (type == LV_DAT_GFX_OBJ || type == LV_DAT_SETUP)
        f->terrain->ops->load_model(f->terrain, id, &model);
    bounds = lv_arena_copy(&f->arena, lv_model_is_empty(&model) ? &LV_EMPTY_AABB : &model.bounds, 1, sizeof *bounds);
    lv_model_free(&model);
    return bounds && lv_hashmap_put(&f->dat_bounds, id, bounds) ? bounds : NULL;
}

static lv_model_id look_for(lv_model_finder *f, const lv_scene_object *object) {
    const lv_model_request request = {object->model, f->scene->folder, object->is_z_up, object->scale};
    lv_model_id id;
    uint32_t record;
    lv_error why;
    if (starts_with(object->model, "builtin:")) {
        if (lv_builtin_find(object->model, &id, &why))
            return id;
    } else if (!starts_with(object->model, "0x") || !lv_dat_id_parse(object->model, &record)) {
        return lv_model_cache_load(f->model_cache, &request);
    } else if (!f->terrain->has_game_ids) {
        lv_error_set(&why, LV_ERROR_MISSING, "%s is the id of a dat model, and the terrain is no dat world",
                     object->model);
    } else {
        // As an object even for a building: it has no rooms here, so its doorways lead nowhere.
        id = lv_dat_model_id(record, LV_DAT_AS_OBJECT);
        const lv_aabb *bounds = bounds_in_dat(f, id);
        if (!bounds || !lv_aabb_is_empty(*bounds))
            return bounds ? id : 0;
        lv_error_set(&why, LV_ERROR_MISSING, "the dat files have no model %s", object->model);
    }
    lv_error_prefix(&why, "%s: %s[%zu].model", f->scene->path, lv_scene_list_name(object->kind), object->number);
    return lv_model_cache_placeholder(f->model_cache, &request, &why);
}

lv_model_id lv_model_finder_find(lv_model_finder *f, const lv_scene_object *object) {
    const uint64_t key = lv_text_hash(object->model) + object->is_z_up;
    lv_model_id *id = lv_hashmap_get(&f->found, key);
    if (id)
        return *id;
    id = lv_arena_copy(&f->arena, &(lv_model_id){look_for(f, object)}, 1, sizeof *id);
    return id && *id && lv_hashmap_put(&f->found, key, id) ? *id : 0;
}

static lv_rect bounds_in_file(const lv_imported_model *m) {
    return lv_aabb_rect(lv_aabb_transform(m->model.bounds, (lv_transform){m->origin, LV_NO_ROTATION}, 1));
}

lv_rect lv_model_finder_footprint(const lv_model_finder *f, const lv_scene_object *given, lv_model_id id) {
    if (given->has_footprint)
        return given->footprint;
    const lv_rect rect = lv_builtin_is_building(id) ? lv_builtin_footprint((lv_builtin)(id ^ LV_BUILTIN_BIT))
                         : id & LV_BUILTIN_BIT      ? (lv_rect){0}
                         : id & LV_IMPORTED_BIT     ? bounds_in_file(lv_model_cache_get(f->model_cache, id))
                                                : lv_aabb_rect(*(const lv_aabb *)lv_hashmap_get(&f->dat_bounds, id));
    return (lv_rect){lv_vec2_scale(rect.min, given->scale), lv_vec2_scale(rect.max, given->scale)};
}

void lv_model_finder_free(lv_model_finder *f) {
    lv_hashmap_free(&f->dat_bounds, NULL);
    lv_hashmap_free(&f->found, NULL);
    lv_arena_free(&f->arena);
}
