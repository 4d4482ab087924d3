#include "world/scene/furnishings.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "dat/ids.h"
#include "model/builtin.h"
#include "terrain/sampler.h"
#include "world/dat/models.h"

#define TOO_SMALL 0.05 // metres across, under which a model is likely to be in the wrong unit

enum { MOST_WARNINGS = 20 }; // about single things

typedef struct furnisher {
    lv_source *source;
    const lv_scene *scene;
    lv_furnishings *out;
    lv_map dat_bounds; // lv_box by model id
    lv_arena arena;
    int warnings;
} furnisher;

// Such as 0x02000123.
static bool read_dat_id(const char *name, uint32_t *id) {
    const bool is_id = name[0] == '0' && (name[1] == 'x' || name[1] == 'X') && name[2] && strlen(name) <= 10 &&
                       !name[2 + strspn(name + 2, "0123456789abcdefABCDEF")];
    *id = is_id ? (uint32_t)strtoul(name, NULL, 16) : 0;
    return is_id;
}

// The box is empty if the files have no such model. NULL when memory ran out.
static const lv_box *bounds_in_dat(furnisher *f, lv_model_id id) {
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

static bool is_builtin(const char *name) {
    char start[sizeof "builtin:"];
    snprintf(start, sizeof start, "%s", name);
    return lv_text_same(start, "builtin:");
}

// Zero when memory ran out.
static lv_model_id find_model(furnisher *f, const lv_scene_thing *thing) {
    const lv_shelf_request request = {thing->model, f->scene->folder, thing->is_z_up, thing->scale};
    lv_model_id id;
    uint32_t record;
    lv_error why;
    if (is_builtin(thing->model)) {
        if (lv_builtin_find(thing->model, &id, &why))
            return id;
    } else if (!read_dat_id(thing->model, &record)) {
        return lv_shelf_load(&f->out->shelf, &request);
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
    return lv_shelf_placeholder(&f->out->shelf, &request, &why);
}

// Off the map, the nearest ground stands in. `key` is for messages.
static bool settle(furnisher *f, const char *key, size_t number, lv_vec3 *position, lv_error *err) {
    const lv_land *land = &f->source->land;
    const lv_rect map = lv_grid_rect(&land->grid);
    const lv_vec2 nearest = lv_rect_nearest(map, lv_vec3_xy(*position));
    const lv_block_range under = lv_grid_blocks_under(&land->grid, (lv_rect){nearest, nearest});
    lv_patch patch;
    lv_ground ground;
    if (!lv_land_patch(land, lv_grid_block_tile(&land->grid, under.first_bx, under.first_by), &patch) ||
        !lv_sample_land(land, nearest, &ground))
        return LV_FAIL(err, LV_ERROR_MISSING, "%s: %s[%zu].position: the dat files have no landblock at %g,%g",
                       f->scene->path, key, number, nearest.x, nearest.y);
    if (!isnan(position->z))
        return true;
    position->z = ground.z;
    if (!lv_rect_holds(map, lv_vec3_xy(*position)) && f->warnings++ < MOST_WARNINGS)
        lv_warn(f->scene->options.log,
                "%s: %s[%zu].position: is off the map, which runs from %g,%g to %g,%g, and gets the height of its edge",
                f->scene->path, key, number, map.min.x, map.min.y, map.max.x, map.max.y);
    return true;
}

static lv_rect footprint_of(furnisher *f, const lv_scene_thing *given, lv_model_id id) {
    if (given->has_footprint)
        return given->footprint;
    const lv_rect rect = lv_builtin_is_building(id) ? lv_builtin_footprint((lv_builtin)(id ^ LV_BUILTIN_BIT))
                         : id & LV_BUILTIN_BIT      ? (lv_rect){0}
                         : id & LV_IMPORTED_BIT     ? lv_box_rect(lv_shelf_get(&f->out->shelf, id)->model.bounds)
                                                    : lv_box_rect(*(const lv_box *)lv_map_get(&f->dat_bounds, id));
    return (lv_rect){lv_vec2_scale(rect.min, given->scale), lv_vec2_scale(rect.max, given->scale)};
}

static void check_size(furnisher *f, const lv_scene_thing *given, lv_model_id id) {
    const lv_box bounds = lv_shelf_get(&f->out->shelf, id)->model.bounds;
    const double size = given->scale * lv_vec3_distance(bounds.min, bounds.max);
    if (size < TOO_SMALL && f->warnings++ < MOST_WARNINGS)
        lv_warn(f->scene->options.log, "%s: %s[%zu]: is only %.2g m across; give it a larger \"scale\"", f->scene->path,
                lv_scene_list_name(given->kind), given->number, size);
}

static bool add_own_thing(furnisher *f, const lv_scene_thing *given, lv_error *err) {
    lv_thing thing = {.kind = given->kind,
                      .frame = {given->position, lv_quat_heading(given->heading)},
                      .scale = given->scale,
                      .name = given->name};
    if (!settle(f, lv_scene_list_name(given->kind), given->number, &thing.frame.origin, err))
        return false;
    thing.model = find_model(f, given);
    if (thing.model & LV_IMPORTED_BIT)
        check_size(f, given, thing.model);
    return (thing.model && LV_PUSH(&f->out->things, thing) &&
            (thing.kind != LV_KIND_BUILDING ||
             lv_clearings_add(&f->out->clearings, (lv_plot){thing.frame, footprint_of(f, given, thing.model)}))) ||
           lv_out_of_memory(err);
}

// Metres round its origin that a thing of the source's needs to itself.
static double room_for(const lv_thing *thing) {
    if (!lv_builtin_is_building(thing->model))
        return LV_ELBOW_ROOM;
    const lv_rect rect = lv_builtin_footprint((lv_builtin)(thing->model ^ LV_BUILTIN_BIT));
    return lv_max(lv_vec2_length(rect.min), lv_vec2_length(rect.max));
}

static bool add_sources_own(const furnisher *f) {
    const lv_source *source = f->source;
    bool ok = true;
    for (size_t i = 0; ok && i < source->thing_count; i++) {
        const lv_thing *thing = &source->things[i];
        if (!lv_clearings_reach(&f->out->clearings, lv_vec3_xy(thing->frame.origin), room_for(thing)))
            ok = LV_PUSH(&f->out->things, *thing);
    }
    for (size_t i = 0; ok && i < source->place_count; i++)
        ok = LV_PUSH(&f->out->places, source->places[i]);
    return ok;
}

static bool add_drape(const furnisher *f) {
    const char *path = f->scene->options.texture;
    const lv_swatch *swatch = path ? lv_swatches_file(&f->out->shelf.swatches, path) : NULL;
    f->out->drape = swatch ? swatch->id : 0;
    return swatch || !path;
}

bool lv_furnish(lv_source *source, const lv_scene *scene, lv_furnishings *out, lv_error *err) {
    *out = (lv_furnishings){.shelf.swatches = {scene->options.inputs, scene->options.log}};
    furnisher f = {source, scene, out};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->holes.count; i++)
        ok = lv_clearings_add(&out->clearings, (lv_plot){LV_UNMOVED, scene->holes.items[i]}) || lv_out_of_memory(err);
    for (size_t i = 0; ok && i < scene->places.count; i++) {
        lv_place place = scene->places.items[i];
        ok = settle(&f, "places", i, &place.position, err) && (LV_PUSH(&out->places, place) || lv_out_of_memory(err));
    }
    for (size_t i = 0; ok && i < scene->things.count; i++)
        ok = add_own_thing(&f, &scene->things.items[i], err);
    ok = ok && ((add_sources_own(&f) && add_drape(&f)) || lv_out_of_memory(err));
    lv_map_free(&f.dat_bounds, NULL);
    lv_arena_free(&f.arena);
    return ok;
}

void lv_furnishings_free(lv_furnishings *furnishings) {
    lv_shelf_free(&furnishings->shelf);
    lv_clearings_free(&furnishings->clearings);
    free(furnishings->things.items);
    free(furnishings->places.items);
    *furnishings = (lv_furnishings){0};
}
