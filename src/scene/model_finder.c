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
    return lv_text_same(start, prefix);
}

// The box is empty if the files have no such model. NULL when memory ran out.
static const lv_box *bounds_in_dat(lv_model_finder *f, lv_model_id id) {
    lv_box *bounds = lv_map_get(&f->dat_bounds, id);
    if (bounds)
        return bounds;
    lv_model model = {0};
    const lv_dat_type type = lv_dat_type_of((uint32_t)id);
    if (type == LV_DAT_GFX_OBJ || type == LV_DAT_SETUP)
        f->source->ops->load_model(f->source, id, &model);
    bounds = lv_arena_copy(&f->arena, lv_model_is_empty(&model) ? &LV_EMPTY_BOX : &model.bounds, 1, sizeof *bounds);
    lv_model_free(&model);
    return bounds && lv_map_put(&f->dat_bounds, id, bounds) ? bounds : NULL;
}

static lv_model_id look_for(lv_model_finder *f, const lv_scene_thing *thing) {
    const lv_shelf_request request = {thing->model, f->scene->folder, thing->is_z_up, thing->scale};
    lv_model_id id;
    uint32_t record;
    lv_error why;
    if (starts_with(thing->model, "builtin:")) {
        if (lv_builtin_find(thing->model, &id, &why))
            return id;
    } else if (!starts_with(thing->model, "0x") || !lv_dat_id_parse(thing->model, &record)) {
        return lv_shelf_load(f->shelf, &request);
    } else if (!f->source->has_game_ids) {
        lv_error_set(&why, LV_ERROR_MISSING, "%s is the id of a dat model, and the terrain is no dat world",
                     thing->model);
    } else {
        // As an object even for a building: it has no rooms here, so its doorways lead nowhere.
        id = lv_dat_model_id(record, LV_DAT_AS_OBJECT);
        const lv_box *bounds = bounds_in_dat(f, id);
        if (!bounds || !lv_box_is_empty(*bounds))
            return bounds ? id : 0;
        lv_error_set(&why, LV_ERROR_MISSING, "the dat files have no model %s", thing->model);
    }
    lv_error_prefix(&why, "%s: %s[%zu].model", f->scene->path, lv_scene_list_name(thing->kind), thing->number);
    return lv_shelf_placeholder(f->shelf, &request, &why);
}

lv_model_id lv_model_finder_find(lv_model_finder *f, const lv_scene_thing *thing) {
    const uint64_t key = lv_text_hash(thing->model) + thing->is_z_up;
    lv_model_id *id = lv_map_get(&f->found, key);
    if (id)
        return *id;
    id = lv_arena_copy(&f->arena, &(lv_model_id){look_for(f, thing)}, 1, sizeof *id);
    return id && *id && lv_map_put(&f->found, key, id) ? *id : 0;
}

static lv_rect bounds_in_file(const lv_shelf_model *m) {
    return lv_box_rect(lv_box_place(m->model.bounds, (lv_frame){m->origin, LV_NO_ROTATION}, 1));
}

lv_rect lv_model_finder_footprint(const lv_model_finder *f, const lv_scene_thing *given, lv_model_id id) {
    if (given->has_footprint)
        return given->footprint;
    const lv_rect rect = lv_builtin_is_building(id) ? lv_builtin_footprint((lv_builtin)(id ^ LV_BUILTIN_BIT))
                         : id & LV_BUILTIN_BIT      ? (lv_rect){0}
                         : id & LV_IMPORTED_BIT     ? bounds_in_file(lv_shelf_get(f->shelf, id))
                                                    : lv_box_rect(*(const lv_box *)lv_map_get(&f->dat_bounds, id));
    return (lv_rect){lv_vec2_scale(rect.min, given->scale), lv_vec2_scale(rect.max, given->scale)};
}

void lv_model_finder_free(lv_model_finder *f) {
    lv_map_free(&f->dat_bounds, NULL);
    lv_map_free(&f->found, NULL);
    lv_arena_free(&f->arena);
}
