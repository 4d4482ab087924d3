#include "scene/scene_layer.h"

#include <stdlib.h>

#include "model/builtin/builtin.h"
#include "scene/object.h"
#include "terrain/sampler.h"
#include "world/cellar.h"
#include "world/places.h"
#include "world/rooms/overlaps.h"

#define TOO_SMALL 0.05 // metres across, under which a model is likely to be in the wrong unit

enum { MOST_WARNINGS = 20 }; // about single things

typedef struct dug {
    lv_model_id lining;
    size_t cut_count;
    const lv_rect *cuts;
} dug;

typedef struct furnisher {
    lv_source *source;
    const lv_scene *scene;
    lv_furnishings *out;
    const lv_map *earlier_digs;
    int warnings;
} furnisher;

// Off the map, the nearest ground stands in. `key` is for messages.
static bool settle(furnisher *f, const char *key, size_t number, lv_vec3 *position, lv_error *err) {
    const lv_land *land = &f->source->land;
    const lv_rect map = lv_grid_rect(&land->grid);
    const lv_vec2 nearest = lv_rect_nearest(map, lv_vec3_xy(*position));
    const lv_block_range under = lv_grid_blocks_under(&land->grid, (lv_rect){nearest, nearest});
    lv_patch patch;
    lv_ground ground;
    const bool may_have_holes = !land->samples.first;
    if ((may_have_holes &&
         !lv_land_patch(land, lv_grid_block_tile(&land->grid, under.first_bx, under.first_by), &patch)) ||
        !lv_sample_land(land, nearest, &ground))
        return LV_FAIL(err, LV_ERROR_MISSING, "%s: %s[%zu].position: the dat files have no landblock at %g,%g",
                       f->scene->path, key, number, nearest.x, nearest.y);
    if (!isnan(position->z))
        return true;
    position->z = ground.z;
    const bool is_being_rescaled = f->scene->options.changes.which; // and so is about to be moved
    if (!lv_rect_holds(map, lv_vec3_xy(*position)) && !is_being_rescaled && f->warnings++ < MOST_WARNINGS)
        lv_warn(f->scene->options.log,
                "%s: %s[%zu].position: is off the map, which runs from %g,%g to %g,%g, and gets the height of its edge",
                f->scene->path, key, number, map.min.x, map.min.y, map.max.x, map.max.y);
    return true;
}

// Gives a position that was written as text its numbers.
static bool resolve(furnisher *f, const char *key, size_t number, const char *text, lv_thing *thing, lv_error *err) {
    if (text && !lv_places_resolve(&f->out->rooms, text, &thing->frame.origin, &thing->room, err)) {
        lv_error_prefix(err, "%s: %s[%zu].position", f->scene->path, key, number);
        return false;
    }
    return true;
}

// One that was put on the ground may be in a building, and is in no dungeon.
static bool find_room(furnisher *f, lv_thing *thing, bool is_on_ground) {
    lv_room_finder *finder = &f->out->rooms;
    if (thing->kind != LV_KIND_OBJECT || !lv_world_has_rooms(finder->world)) {
        thing->room = 0;
        return true;
    }
    if (!thing->room)
        thing->room = lv_room_finder_room_under(finder, thing->frame.origin,
                                                (lv_whereabouts){is_on_ground ? LV_OUTDOORS : LV_UNKNOWN});
    lv_box bounds;
    if (thing->room && lv_world_model_bounds(finder->world, thing->model, &bounds))
        thing->is_shut_in = lv_interior_shuts_in(lv_room_finder_interior_of(finder, thing->room), thing, bounds);
    lv_room_finder_trim(finder);
    return !finder->out_of_memory;
}

static void check_size(furnisher *f, const lv_scene_thing *given, lv_model_id id) {
    const lv_box bounds = lv_shelf_get(&f->out->shelf, id)->model.bounds;
    const double size = given->scale * lv_vec3_distance(bounds.min, bounds.max);
    if (size < TOO_SMALL && f->warnings++ < MOST_WARNINGS)
        lv_warn(f->scene->options.log, "%s: %s[%zu]: is only %.2g m across; give it a larger \"scale\"", f->scene->path,
                lv_scene_list_name(given->kind), given->number, size);
}

lv_vec3 lv_furnishings_shift(const lv_furnishings *furnishings, const lv_thing *thing) {
    const lv_vec3 origin =
        thing->model & LV_IMPORTED_BIT ? lv_shelf_get(&furnishings->shelf, thing->model)->origin : (lv_vec3){0};
    return lv_quat_rotate(thing->frame.rotation, lv_vec3_scale(origin, thing->scale));
}

lv_frame lv_furnishings_written_frame(const lv_furnishings *furnishings, const lv_thing *thing) {
    return (lv_frame){lv_vec3_sub(thing->frame.origin, lv_furnishings_shift(furnishings, thing)),
                      thing->frame.rotation};
}

static lv_plot footprint_of(const furnisher *f, const lv_scene_thing *given, const lv_thing *thing) {
    return (lv_plot){lv_furnishings_written_frame(f->out, thing),
                     lv_model_finder_footprint(&f->out->models, given, thing->model)};
}

static bool add_own_thing(furnisher *f, const lv_scene_thing *given, lv_error *err) {
    lv_thing thing = {.kind = given->kind,
                      .frame = {given->position, lv_quat_heading(given->heading)},
                      .scale = given->scale,
                      .name = given->name};
    const char *key = lv_scene_list_name(given->kind);
    if (!resolve(f, key, given->number, given->place, &thing, err))
        return false;
    const bool is_on_ground = isnan(thing.frame.origin.z);
    thing.model = lv_model_finder_find(&f->out->models, given);
    const lv_vec3 shift = lv_furnishings_shift(f->out, &thing);
    // The origin of a model in map coordinates is far off the map, and then the ground under the model serves.
    const bool is_on_map = lv_rect_holds(lv_grid_rect(&f->source->land.grid), lv_vec3_xy(thing.frame.origin));
    const lv_vec3 to_footing = is_on_map ? (lv_vec3){0} : (lv_vec3){shift.x, shift.y, 0};
    lv_vec3 footing = lv_vec3_add(thing.frame.origin, to_footing);
    if (!settle(f, key, given->number, &footing, err))
        return false;
    thing.frame.origin = lv_vec3_add(footing, lv_vec3_sub(shift, to_footing));
    if (thing.model & LV_IMPORTED_BIT)
        check_size(f, given, thing.model);
    return (thing.model && find_room(f, &thing, is_on_ground) && LV_PUSH(&f->out->things, thing) &&
            (thing.kind != LV_KIND_BUILDING || lv_clearings_add(&f->out->clearings, footprint_of(f, given, &thing)))) ||
           lv_out_of_memory(err);
}

static bool add_cut(const furnisher *f, lv_plot plot, lv_error *err) {
    if (f->out->cuts.count == LV_SCENE_MAX_CUTS)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%s: has more than the limit of %d holes and cellars", f->scene->path,
                       LV_SCENE_MAX_CUTS);
    return (LV_PUSH(&f->out->cuts, (lv_cut){plot, lv_plot_bounds(&plot)}) &&
            lv_clearings_add(&f->out->cut_ground, plot) && lv_clearings_add(&f->out->clearings, plot)) ||
           lv_out_of_memory(err);
}

static bool is_flooded(const lv_source *source, const lv_scene_thing *given, lv_frame frame) {
    for (size_t i = 0; source->has_water && i < given->below_ground_count; i++)
        if (frame.origin.z + given->below_ground[i].min.z < source->water_level)
            return true;
    return false;
}

// These two are NULL when memory ran out.
static const dug *remember(lv_furnishings *out, uint64_t key, dug cellar) {
    cellar.cuts = lv_arena_copy(&out->arena, cellar.cuts, cellar.cut_count, sizeof *cellar.cuts);
    dug *kept = cellar.lining && cellar.cuts ? lv_arena_copy(&out->arena, &cellar, 1, sizeof cellar) : NULL;
    return kept && lv_map_put(&out->digs, key, kept) ? kept : NULL;
}

static const dug *find_or_dig(const furnisher *f, const lv_scene_thing *given, const lv_plot *footprint) {
    const uint64_t key = lv_hash_words(lv_hash_words(0, footprint, sizeof *footprint), given->below_ground,
                                       given->below_ground_count * sizeof(lv_box));
    const dug *known = lv_map_get(&f->out->digs, key), *earlier = lv_map_get(f->earlier_digs, key);
    if (known || earlier)
        return known ? known : remember(f->out, key, *earlier);
    lv_cellar cellar = {0};
    lv_model model = {0};
    model.out_of_memory =
        !lv_cellar_dig(&f->source->land, footprint, given->below_ground, given->below_ground_count, &cellar);
    lv_cellar_model(&cellar, &model);
    known = remember(f->out, key,
                     (dug){lv_shelf_keep(&f->out->shelf, "lining", model), cellar.cuts.count, cellar.cuts.items});
    lv_cellar_free(&cellar);
    return known;
}

static bool dig(furnisher *f, const lv_scene_thing *given, lv_thing building, lv_error *err) {
    const lv_plot footprint = footprint_of(f, given, &building);
    if (is_flooded(f->source, given, footprint.frame)) {
        lv_warn(f->scene->options.log,
                "%s: buildings[%zu]: the cellar of %s is below the water level, so it is flooded and not dug",
                f->scene->path, given->number, given->name ? given->name : given->model);
        return true;
    }
    const dug *cellar = find_or_dig(f, given, &footprint);
    bool ok = (cellar && LV_PUSH(&f->out->things, (lv_thing){LV_KIND_LINING, cellar->lining, footprint.frame, 1,
                                                             .name = building.name})) ||
              lv_out_of_memory(err);
    for (size_t i = 0; ok && i < cellar->cut_count; i++)
        ok = add_cut(f, (lv_plot){footprint.frame, cellar->cuts[i]}, err);
    return ok;
}

// A built-in building brings its own boxes, unless the scene gives it others.
static bool add_cellar(furnisher *f, size_t index, lv_error *err) {
    const lv_thing building = f->out->things.items[index];
    lv_scene_thing given = index < f->scene->things.count ? f->scene->things.items[index]
                                                          : (lv_scene_thing){.name = building.name, .scale = 1};
    lv_box boxes[LV_BUILTIN_MOST_BOXES];
    if (!given.below_ground_count && building.kind == LV_KIND_BUILDING) {
        given.below_ground = boxes;
        given.below_ground_count = lv_builtin_cellar(building.model, boxes);
        for (size_t i = 0; i < given.below_ground_count; i++)
            boxes[i] = lv_box_place(boxes[i], LV_UNMOVED, building.scale);
    }
    return !given.below_ground_count || dig(f, &given, building, err);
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
    return ok;
}

// The scene's own may be given by the name of another, so all are listed before any is resolved.
static bool add_places(furnisher *f, lv_error *err) {
    const lv_scene *scene = f->scene;
    if (!LV_RESERVE(&f->out->places, scene->places.count + f->source->place_count + 1))
        return lv_out_of_memory(err);
    lv_place *places = f->out->places.items;
    for (size_t i = 0; i < scene->places.count; i++) {
        places[f->out->places.count++] = scene->places.items[i];
        if (scene->place_texts[i])
            places[i].position.x = NAN;
    }
    for (size_t i = 0; i < f->source->place_count; i++)
        places[f->out->places.count++] = f->source->places[i];
    for (size_t i = 0; i < scene->places.count; i++) {
        lv_thing at = {.frame.origin = places[i].position};
        if (!resolve(f, "places", i, scene->place_texts[i], &at, err) || !settle(f, "places", i, &at.frame.origin, err))
            return false;
        places[i].position = at.frame.origin;
        places[i].room = at.room;
    }
    return true;
}

static bool add_drape(const furnisher *f) {
    const char *path = f->scene->options.texture;
    const lv_swatch *swatch = path ? lv_swatches_file(&f->out->shelf.swatches, path) : NULL;
    f->out->drape = swatch ? swatch->id : 0;
    return swatch || !path;
}

static bool furnish(lv_source *source, const lv_scene *scene, const lv_map *earlier_digs, lv_furnishings *out,
                    lv_error *err) {
    out->shelf.swatches.inputs = scene->options.inputs;
    out->shelf.swatches.log = scene->options.log;
    out->shelf.importer.program = scene->options.importer;
    out->models.source = source;
    out->models.scene = scene;
    out->models.shelf = &out->shelf;
    furnisher f = {source, scene, out, earlier_digs};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->holes.count; i++)
        ok = add_cut(&f, (lv_plot){LV_UNMOVED, scene->holes.items[i]}, err);
    ok = ok && add_places(&f, err);
    for (size_t i = 0; ok && i < scene->things.count; i++)
        ok = add_own_thing(&f, &scene->things.items[i], err);
    lv_isolation_end(&out->shelf.importer);
    for (size_t i = 0; ok && i < scene->things.count; i++)
        ok = add_cellar(&f, i, err);
    const size_t first_of_source = out->things.count;
    ok = ok && ((add_sources_own(&f) && add_drape(&f)) || lv_out_of_memory(err));
    for (size_t i = first_of_source; ok && i < out->things.count; i++)
        ok = add_cellar(&f, i, err);
    return ok;
}

bool lv_furnish(const lv_world *world, lv_source *source, const lv_scene *scene, lv_furnishings *out, lv_error *err) {
    *out = (lv_furnishings){.rooms.world = world};
    return furnish(source, scene, &(lv_map){0}, out, err);
}

static void hand_over_models(lv_furnishings *from, lv_furnishings *to) {
    to->shelf = from->shelf;
    to->models = from->models;
    to->rooms = from->rooms;
    from->rooms = (lv_room_finder){0};
    from->shelf = (lv_shelf){0};
    from->models = (lv_model_finder){0};
}

bool lv_furnish_again(lv_source *source, const lv_scene *scene, lv_furnishings *last, lv_furnishings *next,
                      lv_error *err) {
    *next = (lv_furnishings){0};
    hand_over_models(last, next);
    return furnish(source, scene, &last->digs, next, err);
}

static bool is_in_use(const lv_furnishings *furnishings, lv_model_id id) {
    for (size_t i = 0; i < furnishings->things.count; i++)
        if (furnishings->things.items[i].model == id)
            return true;
    return false;
}

// So that a file that has been mended can be added after all.
static void discard_idle_placeholders(lv_furnishings *furnishings) {
    for (size_t i = 0; i < furnishings->shelf.models.count; i++) {
        const lv_shelf_model *entry = furnishings->shelf.models.items[i];
        if (entry->is_placeholder && !lv_model_is_empty(&entry->model) &&
            !is_in_use(furnishings, LV_IMPORTED_BIT | i)) {
            lv_shelf_discard(&furnishings->shelf, LV_IMPORTED_BIT | i);
            lv_map_clear(&furnishings->models.found);
        }
    }
}

void lv_furnishings_retire(lv_furnishings *retired, lv_furnishings *kept) {
    if (retired->models.source)
        hand_over_models(retired, kept);
    for (size_t i = 0; i < retired->digs.capacity; i++) {
        const lv_map_slot slot = retired->digs.slots[i];
        if (slot.value && !lv_map_get(&kept->digs, slot.key))
            lv_shelf_discard(&kept->shelf, ((const dug *)slot.value)->lining);
    }
    discard_idle_placeholders(kept);
    lv_furnishings_free(retired);
}

void lv_furnishings_free(lv_furnishings *furnishings) {
    lv_shelf_free(&furnishings->shelf);
    lv_model_finder_free(&furnishings->models);
    lv_room_finder_free(&furnishings->rooms);
    lv_map_free(&furnishings->digs, NULL);
    lv_arena_free(&furnishings->arena);
    lv_clearings_free(&furnishings->clearings);
    lv_clearings_free(&furnishings->cut_ground);
    free(furnishings->cuts.items);
    free(furnishings->things.items);
    free(furnishings->places.items);
    *furnishings = (lv_furnishings){0};
}
