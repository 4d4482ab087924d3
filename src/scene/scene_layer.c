#include "scene/scene_layer.h"

#include <stdlib.h>

#include "model/builtin/builtin.h"
#include "scene/object.h"
#include "terrain/sampler.h"
#include "world/cellar.h"
#include "world/places.h"
#include "world/rooms/overlaps.h"

#define TOO_SMALL 0.05 // metres across, under which a model is likely to be in the wrong unit

enum { MAX_WARNINGS = 20 }; // about single things

typedef struct dug {
    lv_model_id lining;
    size_t cutout_count;
    const lv_rect *cutouts;
} dug;

typedef struct resolver {
    lv_terrain *terrain;
    const lv_scene *scene;
    lv_resolved_scene *out;
    const lv_hashmap *earlier_digs;
    int warnings;
} resolver;

// Off the map, the nearest ground stands in. `key` is for messages.
static bool settle(resolver *f, const char *key, size_t number, lv_vec3 *position, lv_error *err) {
    const lv_heightfield *heightfield = &f->terrain->heightfield;
    const lv_rect map = lv_grid_rect(&heightfield->grid);
    const lv_vec2 nearest = lv_rect_nearest(map, lv_vec3_xy(*position));
    const lv_block_range under = lv_grid_blocks_under(&heightfield->grid, (lv_rect){nearest, nearest});
    lv_patch patch;
    lv_ground ground;
    const bool may_have_holes = !heightfield->samples.first;
    if ((may_have_holes &&
         !lv_heightfield_patch(heightfield, lv_grid_block_tile(&heightfield->grid, under.first_bx, under.first_by),
                               &patch)) ||
        !lv_sample_heightfield(heightfield, nearest, &ground))
        return LV_FAIL(err, LV_ERROR_MISSING, "%s: %s[%zu].position: the dat files have no landblock at %g,%g",
                       f->scene->path, key, number, nearest.x, nearest.y);
    if (!isnan(position->z))
        return true;
    position->z = ground.z;
    const bool is_being_rescaled = f->scene->options.changes.which; // and so is about to be moved
    if (!lv_rect_contains(map, lv_vec3_xy(*position)) && !is_being_rescaled && f->warnings++ < MAX_WARNINGS)
        lv_warn(f->scene->options.log,
                "%s: %s[%zu].position: is off the map, which runs from %g,%g to %g,%g, and gets the height of its edge",
                f->scene->path, key, number, map.min.x, map.min.y, map.max.x, map.max.y);
    return true;
}

// Gives a position that was written as text its numbers.
static bool resolve(resolver *f, const char *key, size_t number, const char *text, lv_instance *instance,
                    lv_error *err) {
    if (text && !lv_places_resolve(&f->out->rooms, text, &instance->transform.origin, &instance->room, err)) {
        lv_error_prefix(err, "%s: %s[%zu].position", f->scene->path, key, number);
        return false;
    }
    return true;
}

// One that was put on the ground may be in a building, and is in no dungeon.
static bool find_room(resolver *f, lv_instance *instance, bool is_on_ground) {
    lv_room_finder *finder = &f->out->rooms;
    if (instance->kind != LV_KIND_OBJECT || !lv_world_has_rooms(finder->world)) {
        instance->room = 0;
        return true;
    }
    if (!instance->room)
        instance->room = lv_room_finder_room_under(finder, instance->transform.origin,
                                                   (lv_room_location){is_on_ground ? LV_OUTDOORS : LV_UNKNOWN});
    lv_aabb bounds;
    if (instance->room && lv_world_model_bounds(finder->world, instance->model, &bounds))
        instance->is_shut_in =
            lv_interior_shuts_in(lv_room_finder_interior_of(finder, instance->room), instance, bounds);
    lv_room_finder_trim(finder);
    return !finder->out_of_memory;
}

static void check_size(resolver *f, const lv_scene_object *given, lv_model_id id) {
    const lv_aabb bounds = lv_model_cache_get(&f->out->model_cache, id)->model.bounds;
    const double size = given->scale * lv_vec3_distance(bounds.min, bounds.max);
    if (size < TOO_SMALL && f->warnings++ < MAX_WARNINGS)
        lv_warn(f->scene->options.log, "%s: %s[%zu]: is only %.2g m across; give it a larger \"scale\"", f->scene->path,
                lv_scene_list_name(given->kind), given->number, size);
}

lv_vec3 lv_resolved_scene_shift(const lv_resolved_scene *resolved, const lv_instance *instance) {
    const lv_vec3 origin = instance->model & LV_IMPORTED_BIT
                               ? lv_model_cache_get(&resolved->model_cache, instance->model)->origin
                               : (lv_vec3){0};
    return lv_quat_rotate(instance->transform.rotation, lv_vec3_scale(origin, instance->scale));
}

lv_transform lv_resolved_scene_written_transform(const lv_resolved_scene *resolved, const lv_instance *instance) {
    return (lv_transform){lv_vec3_sub(instance->transform.origin, lv_resolved_scene_shift(resolved, instance)),
                          instance->transform.rotation};
}

static lv_oriented_rect footprint_of(const resolver *f, const lv_scene_object *given, const lv_instance *instance) {
    return (lv_oriented_rect){lv_resolved_scene_written_transform(f->out, instance),
                              lv_model_finder_footprint(&f->out->models, given, instance->model)};
}

static bool add_own_instance(resolver *f, const lv_scene_object *given, lv_error *err) {
    lv_instance instance = {.kind = given->kind,
                            .transform = {given->position, lv_quat_heading(given->heading)},
                            .scale = given->scale,
                            .name = given->name};
    const char *key = lv_scene_list_name(given->kind);
    if (!resolve(f, key, given->number, given->place, &instance, err))
        return false;
    const bool is_on_ground = isnan(instance.transform.origin.z);
    instance.model = lv_model_finder_find(&f->out->models, given);
    const lv_vec3 shift = lv_resolved_scene_shift(f->out, &instance);
    // The origin of a model in map coordinates is far off the map, and then the ground under the model serves.
    const bool is_on_map =
        lv_rect_contains(lv_grid_rect(&f->terrain->heightfield.grid), lv_vec3_xy(instance.transform.origin));
    const lv_vec3 to_footing = is_on_map ? (lv_vec3){0} : (lv_vec3){shift.x, shift.y, 0};
    lv_vec3 footing = lv_vec3_add(instance.transform.origin, to_footing);
    if (!settle(f, key, given->number, &footing, err))
        return false;
    instance.transform.origin = lv_vec3_add(footing, lv_vec3_sub(shift, to_footing));
    if (instance.model & LV_IMPORTED_BIT)
        check_size(f, given, instance.model);
    return (instance.model && find_room(f, &instance, is_on_ground) && LV_PUSH(&f->out->instances, instance) &&
            (instance.kind != LV_KIND_BUILDING ||
             lv_exclusion_zones_add(&f->out->zones, footprint_of(f, given, &instance)))) ||
           lv_out_of_memory(err);
}

static bool add_cutout(const resolver *f, lv_oriented_rect rect, lv_error *err) {
    if (f->out->cutouts.count == LV_SCENE_MAX_CUTOUTS)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%s: has more than the limit of %d holes and cellars", f->scene->path,
                       LV_SCENE_MAX_CUTOUTS);
    return (LV_PUSH(&f->out->cutouts, (lv_cutout){rect, lv_oriented_rect_bounds(&rect)}) &&
            lv_exclusion_zones_add(&f->out->cutout_ground, rect) && lv_exclusion_zones_add(&f->out->zones, rect)) ||
           lv_out_of_memory(err);
}

static bool is_flooded(const lv_terrain *terrain, const lv_scene_object *given, lv_transform transform) {
    for (size_t i = 0; terrain->has_water && i < given->below_ground_count; i++)
        if (transform.origin.z + given->below_ground[i].min.z < terrain->water_level)
            return true;
    return false;
}

// These two are NULL when memory ran out.
static const dug *remember(lv_resolved_scene *out, uint64_t key, dug cellar) {
    cellar.cutouts = lv_arena_copy(&out->arena, cellar.cutouts, cellar.cutout_count, sizeof *cellar.cutouts);
    dug *kept = cellar.lining && cellar.cutouts ? lv_arena_copy(&out->arena, &cellar, 1, sizeof cellar) : NULL;
    return kept && lv_hashmap_put(&out->digs, key, kept) ? kept : NULL;
}

static const dug *find_or_dig(const resolver *f, const lv_scene_object *given, const lv_oriented_rect *footprint) {
    const uint64_t key = lv_hash_words(lv_hash_words(0, footprint, sizeof *footprint), given->below_ground,
                                       given->below_ground_count * sizeof(lv_aabb));
    const dug *known = lv_hashmap_get(&f->out->digs, key), *earlier = lv_hashmap_get(f->earlier_digs, key);
    if (known || earlier)
        return known ? known : remember(f->out, key, *earlier);
    lv_cellar cellar = {0};
    lv_model model = {0};
    model.out_of_memory =
        !lv_cellar_dig(&f->terrain->heightfield, footprint, given->below_ground, given->below_ground_count, &cellar);
    lv_cellar_model(&cellar, &model);
    known = remember(
        f->out, key,
        (dug){lv_model_cache_add(&f->out->model_cache, "lining", model), cellar.cutouts.count, cellar.cutouts.items});
    lv_cellar_free(&cellar);
    return known;
}

static bool dig(resolver *f, const lv_scene_object *given, lv_instance building, lv_error *err) {
    const lv_oriented_rect footprint = footprint_of(f, given, &building);
    if (is_flooded(f->terrain, given, footprint.transform)) {
        lv_warn(f->scene->options.log,
                "%s: buildings[%zu]: the cellar of %s is below the water level, so it is flooded and not dug",
                f->scene->path, given->number, given->name ? given->name : given->model);
        return true;
    }
    const dug *cellar = find_or_dig(f, given, &footprint);
    bool ok = (cellar && LV_PUSH(&f->out->instances, (lv_instance){LV_KIND_LINING, cellar->lining, footprint.transform,
                                                                   1, .name = building.name})) ||
              lv_out_of_memory(err);
    for (size_t i = 0; ok && i < cellar->cutout_count; i++)
        ok = add_cutout(f, (lv_oriented_rect){footprint.transform, cellar->cutouts[i]}, err);
    return ok;
}

// A built-in building brings its own boxes, unless the scene gives it others.
static bool add_cellar(resolver *f, size_t index, lv_error *err) {
    const lv_instance building = f->out->instances.items[index];
    lv_scene_object given = index < f->scene->objects.count ? f->scene->objects.items[index]
                                                            : (lv_scene_object){.name = building.name, .scale = 1};
    lv_aabb boxes[LV_BUILTIN_MAX_BOXES];
    if (!given.below_ground_count && building.kind == LV_KIND_BUILDING) {
        given.below_ground = boxes;
        given.below_ground_count = lv_builtin_cellar(building.model, boxes);
        for (size_t i = 0; i < given.below_ground_count; i++)
            boxes[i] = lv_aabb_transform(boxes[i], LV_IDENTITY, building.scale);
    }
    return !given.below_ground_count || dig(f, &given, building, err);
}

// Metres round its origin that a thing of the source's needs to itself.
static double room_for(const lv_instance *instance) {
    if (!lv_builtin_is_building(instance->model))
        return LV_EXCLUSION_MARGIN;
    const lv_rect rect = lv_builtin_footprint((lv_builtin)(instance->model ^ LV_BUILTIN_BIT));
    return lv_max(lv_vec2_length(rect.min), lv_vec2_length(rect.max));
}

static bool add_sources_own(const resolver *f) {
    const lv_terrain *terrain = f->terrain;
    bool ok = true;
    for (size_t i = 0; ok && i < terrain->instance_count; i++) {
        const lv_instance *instance = &terrain->instances[i];
        if (!lv_exclusion_zones_near(&f->out->zones, lv_vec3_xy(instance->transform.origin), room_for(instance)))
            ok = LV_PUSH(&f->out->instances, *instance);
    }
    return ok;
}

// The scene's own may be given by the name of another, so all are listed before any is resolved.
static bool add_places(resolver *f, lv_error *err) {
    const lv_scene *scene = f->scene;
    if (!LV_RESERVE(&f->out->places, scene->places.count + f->terrain->place_count + 1))
        return lv_out_of_memory(err);
    lv_place *places = f->out->places.items;
    for (size_t i = 0; i < scene->places.count; i++) {
        places[f->out->places.count++] = scene->places.items[i];
        if (scene->place_texts[i])
            places[i].position.x = NAN;
    }
    for (size_t i = 0; i < f->terrain->place_count; i++)
        places[f->out->places.count++] = f->terrain->places[i];
    for (size_t i = 0; i < scene->places.count; i++) {
        lv_instance at = {.transform.origin = places[i].position};
        if (!resolve(f, "places", i, scene->place_texts[i], &at, err) ||
            !settle(f, "places", i, &at.transform.origin, err))
            return false;
        places[i].position = at.transform.origin;
        places[i].room = at.room;
    }
    return true;
}

static bool add_drape(const resolver *f) {
    const char *path = f->scene->options.texture;
    const lv_imported_texture *texture = path ? lv_texture_cache_load_file(&f->out->model_cache.textures, path) : NULL;
    f->out->drape = texture ? texture->id : 0;
    return texture || !path;
}

static bool furnish(lv_terrain *terrain, const lv_scene *scene, const lv_hashmap *earlier_digs, lv_resolved_scene *out,
                    lv_error *err) {
    out->model_cache.textures.inputs = scene->options.inputs;
    out->model_cache.textures.log = scene->options.log;
    out->model_cache.importer.program = scene->options.importer;
    out->models.terrain = terrain;
    out->models.scene = scene;
    out->models.model_cache = &out->model_cache;
    resolver f = {terrain, scene, out, earlier_digs};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->holes.count; i++)
        ok = add_cutout(&f, (lv_oriented_rect){LV_IDENTITY, scene->holes.items[i]}, err);
    ok = ok && add_places(&f, err);
    for (size_t i = 0; ok && i < scene->objects.count; i++)
        ok = add_own_instance(&f, &scene->objects.items[i], err);
    lv_subprocess_end(&out->model_cache.importer);
    for (size_t i = 0; ok && i < scene->objects.count; i++)
        ok = add_cellar(&f, i, err);
    const size_t first_of_source = out->instances.count;
    ok = ok && ((add_sources_own(&f) && add_drape(&f)) || lv_out_of_memory(err));
    for (size_t i = first_of_source; ok && i < out->instances.count; i++)
        ok = add_cellar(&f, i, err);
    return ok;
}

bool lv_instantiate(const lv_world *world, lv_terrain *terrain, const lv_scene *scene, lv_resolved_scene *out,
                    lv_error *err) {
    *out = (lv_resolved_scene){.rooms.world = world};
    return furnish(terrain, scene, &(lv_hashmap){0}, out, err);
}

static void hand_over_models(lv_resolved_scene *from, lv_resolved_scene *to) {
    to->model_cache = from->model_cache;
    to->models = from->models;
    to->rooms = from->rooms;
    from->rooms = (lv_room_finder){0};
    from->model_cache = (lv_model_cache){0};
    from->models = (lv_model_finder){0};
}

bool lv_instantiate_again(lv_terrain *terrain, const lv_scene *scene, lv_resolved_scene *last, lv_resolved_scene *next,
                          lv_error *err) {
    *next = (lv_resolved_scene){0};
    hand_over_models(last, next);
    return furnish(terrain, scene, &last->digs, next, err);
}

static bool is_in_use(const lv_resolved_scene *resolved, lv_model_id id) {
    for (size_t i = 0; i < resolved->instances.count; i++)
        if (resolved->instances.items[i].model == id)
            return true;
    return false;
}

// So that a file that has been mended can be added after all.
static void discard_idle_placeholders(lv_resolved_scene *resolved) {
    for (size_t i = 0; i < resolved->model_cache.models.count; i++) {
        const lv_imported_model *entry = resolved->model_cache.models.items[i];
        if (entry->is_placeholder && !lv_model_is_empty(&entry->model) && !is_in_use(resolved, LV_IMPORTED_BIT | i)) {
            lv_model_cache_discard(&resolved->model_cache, LV_IMPORTED_BIT | i);
            lv_hashmap_clear(&resolved->models.found);
        }
    }
}

void lv_resolved_scene_retire(lv_resolved_scene *retired, lv_resolved_scene *kept) {
    if (retired->models.terrain)
        hand_over_models(retired, kept);
    for (size_t i = 0; i < retired->digs.capacity; i++) {
        const lv_hashmap_slot slot = retired->digs.slots[i];
        if (slot.value && !lv_hashmap_get(&kept->digs, slot.key))
            lv_model_cache_discard(&kept->model_cache, ((const dug *)slot.value)->lining);
    }
    discard_idle_placeholders(kept);
    lv_resolved_scene_free(retired);
}

void lv_resolved_scene_free(lv_resolved_scene *resolved) {
    lv_model_cache_free(&resolved->model_cache);
    lv_model_finder_free(&resolved->models);
    lv_room_finder_free(&resolved->rooms);
    lv_hashmap_free(&resolved->digs, NULL);
    lv_arena_free(&resolved->arena);
    lv_exclusion_zones_free(&resolved->zones);
    lv_exclusion_zones_free(&resolved->cutout_ground);
    free(resolved->cutouts.items);
    free(resolved->instances.items);
    free(resolved->places.items);
    *resolved = (lv_resolved_scene){0};
}
