#include "scene/scene_layer.h"

#include <assert.h>
#include <stdlib.h>

#include "layers/heightmap/heightmap_terrain.h"
#include "scene/model_finder.h"
#include "scene/object.h"
#include "world/placement.h"
#include "world/places.h"
#include "world/rooms/overlaps.h"

#define MIN_PLAUSIBLE_SIZE 0.05 // metres across, under which a model is likely to be in the wrong unit
enum { MAX_WARNINGS = 20 };     // about individual objects

// The scene's objects as the world takes them, in order.
typedef struct listing {
    LV_ARRAY(lv_listed_instance) instances;
    LV_ARRAY(lv_listed_road) roads;
} listing;

typedef struct scene_layer {
    lv_content_layer base;
    lv_scene scene;
    lv_object_store store; // holds the strings of the objects that have been set since it was opened
    listing listed;
    lv_place *places;
    LV_ARRAY(size_t) places_on_ground; // their indices

    // Kept so that an edit resolves quickly.
    lv_model_finder models;
    lv_room_finder rooms;
} scene_layer;

// The state of one pass that resolves the scene's text into positions, rooms and models.
typedef struct resolver {
    scene_layer *layer;
    const lv_world *world;
    lv_log log;
    int warnings;
} resolver;

static const char *file_of(const resolver *r) {
    return r->layer->base.file;
}

// If z is NaN, sets it to the height of the unshaped ground, or off the map to that of the nearest. Where a heightmap
// has no land, it is that of the sea or of the land around. Fails if a dat world lacks that landblock.
static bool drop_to_ground(resolver *r, const char *list, size_t index, lv_vec3 *position, lv_error *err) {
    const lv_terrain *terrain = lv_world_terrain(r->world);
    const lv_grid *grid = lv_world_grid(r->world);
    const lv_rect map = lv_grid_rect(grid);
    const lv_vec2 nearest = lv_rect_nearest(map, lv_vec3_xy(*position));
    const lv_block_range under = lv_grid_blocks_under(grid, (lv_rect){nearest, nearest});
    lv_patch patch;
    lv_ground ground;
    const lv_heightfield *land = lv_world_unshaped(r->world);
    const bool is_heightmap = lv_heightmap_of_heightfield(land) != NULL;
    if (is_heightmap && !lv_sample_heightfield(land, nearest, &ground)) {
        const lv_heightfield filled = lv_heightmap_filled_heightfield(lv_heightmap_terrain_map(terrain));
        ground.z = terrain->has_water
                       ? terrain->water_level
                       : lv_sample_height_or(&filled, nearest, lv_heightmap_terrain_map(terrain)->lowest);
        if (isnan(position->z) && r->warnings++ < MAX_WARNINGS)
            lv_warn(r->log, "%s: %s[%zu].position: there is no land there, so it gets the height of the %s", file_of(r),
                    list, index, terrain->has_water ? "sea" : "land around");
    } else if ((terrain->has_gaps && !is_heightmap &&
                !lv_heightfield_patch(land, lv_grid_block_tile(grid, under.first_bx, under.first_by), &patch)) ||
               !lv_sample_heightfield(land, nearest, &ground)) {
        return LV_FAIL(err, LV_ERROR_MISSING, "%s: %s[%zu].position: the dat files have no landblock at %g,%g",
                       file_of(r), list, index, nearest.x, nearest.y);
    }
    if (!isnan(position->z))
        return true;
    position->z = ground.z;
    const bool is_being_rescaled = r->layer->scene.options.changes.which; // the editor is then about to move it
    if (!lv_rect_contains(map, lv_vec3_xy(*position)) && !is_being_rescaled && r->warnings++ < MAX_WARNINGS)
        lv_warn(r->log,
                "%s: %s[%zu].position: is off the map, which runs from %g,%g to %g,%g, and gets the height of its edge",
                file_of(r), list, index, map.min.x, map.min.y, map.max.x, map.max.y);
    return true;
}

static bool is_at_ground(const lv_world *world, lv_vec3 position) {
    return position.z == lv_world_terrain_height_or(world, lv_vec3_xy(position), NAN) ||
           position.z == lv_sample_height_or(lv_world_unshaped(world), lv_vec3_xy(position), NAN);
}

// Resolves a position that was written as text, such as a /loc line. Does nothing if `text` is NULL. What is put at a
// place on the ground stays on the ground, however that is shaped.
static bool resolve_text(const resolver *r, const char *list, size_t index, const char *text, lv_vec3 *position,
                         uint32_t *room, lv_error *err) {
    if (text && !lv_places_resolve(&r->layer->rooms, text, position, room, err)) {
        lv_error_prefix(err, "%s: %s[%zu].position", file_of(r), list, index);
        return false;
    }
    if (text && lv_world_terrain(r->world)->is_shapeable && is_at_ground(r->world, *position))
        position->z = NAN;
    return true;
}

// An object that was put on the ground may be in a building, but not in a dungeon. False when memory ran out.
static bool find_room(const resolver *r, lv_instance *instance, bool is_on_ground) {
    lv_room_finder *finder = &r->layer->rooms;
    if (instance->kind != LV_KIND_OBJECT || !lv_world_has_rooms(r->world)) {
        instance->room = 0;
        return true;
    }
    if (!instance->room)
        instance->room = lv_room_finder_room_under(finder, instance->transform.origin,
                                                   (lv_room_location){is_on_ground ? LV_OUTDOORS : LV_UNKNOWN});
    lv_aabb bounds;
    if (instance->room && lv_assets_model_bounds(lv_world_assets(r->world), instance->model, &bounds))
        instance->is_enclosed =
            lv_interior_encloses(lv_room_finder_interior_of(finder, instance->room), instance, bounds);
    lv_room_finder_trim(finder);
    return !finder->out_of_memory;
}

static void warn_if_tiny(resolver *r, const lv_scene_object *object, lv_model_id id) {
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(r->world), id);
    if (!imported)
        return;
    const double size = object->scale * lv_vec3_distance(imported->model.bounds.min, imported->model.bounds.max);
    if (size < MIN_PLAUSIBLE_SIZE && r->warnings++ < MAX_WARNINGS)
        lv_warn(r->log, "%s: %s[%zu]: is only %.2g m across; give it a larger \"scale\"", file_of(r),
                lv_scene_list_name(object->kind), object->index, size);
}

static bool instantiate(resolver *r, const lv_scene_object *object, lv_instance *instance, bool *is_on_ground,
                        lv_error *err) {
    *instance = (lv_instance){.kind = object->kind,
                              .transform = {object->position, lv_quat_heading(object->heading)},
                              .scale = object->scale,
                              .name = object->name};
    lv_vec3 *origin = &instance->transform.origin;
    const char *list = lv_scene_list_name(object->kind);
    if (!resolve_text(r, list, object->index, object->place, origin, &instance->room, err))
        return false;
    *is_on_ground = isnan(origin->z);
    instance->model = lv_model_finder_find(&r->layer->models, object);

    // The origin of a model in map coordinates is far off the map, so the ground under the model itself is used.
    const lv_vec3 shift = lv_world_model_shift(r->world, instance);
    const bool is_on_map = lv_rect_contains(lv_grid_rect(lv_world_grid(r->world)), lv_vec3_xy(*origin));
    const lv_vec3 to_base = is_on_map ? (lv_vec3){0} : (lv_vec3){shift.x, shift.y, 0};
    lv_vec3 base = lv_vec3_add(*origin, to_base);
    if (!drop_to_ground(r, list, object->index, &base, err))
        return false;
    *origin = lv_vec3_add(base, lv_vec3_sub(shift, to_base));

    warn_if_tiny(r, object, instance->model);
    return (instance->model && find_room(r, instance, *is_on_ground)) || lv_out_of_memory(err);
}

// Call it between lv_assets_begin_import and lv_assets_end_import.
static bool list_instance(resolver *r, const lv_scene_object *object, lv_listed_instance *listed, lv_error *err) {
    lv_instance instance;
    bool is_on_ground;
    if (!instantiate(r, object, &instance, &is_on_ground, err))
        return false;
    *listed = (lv_listed_instance){.instance = instance,
                                   .key = object->id,
                                   .footprint = {lv_world_written_transform(r->world, &instance),
                                                 lv_model_finder_footprint(&r->layer->models, object, instance.model)},
                                   .clears_footprint = object->kind == LV_KIND_BUILDING,
                                   .has_pad = object->has_pad,
                                   .pad_blend = object->pad_blend,
                                   .follows_ground = is_on_ground && !object->has_pad,
                                   .cellar = object->below_ground,
                                   .cellar_count = object->below_ground_count,
                                   .list = lv_scene_list_name(object->kind),
                                   .model_name = object->model,
                                   .index = object->index};
    return true;
}

static bool list_road(resolver *r, const lv_scene_object *road, listing *listed, lv_error *err) {
    const lv_outline line = {road->points, &(lv_ring){.count = (uint32_t)road->point_count}, 1};
    const lv_rect map = lv_grid_rect(lv_world_grid(r->world));
    if (!lv_rects_overlap(lv_rect_grow(lv_outline_bounds(&line), road->width / 2), map) &&
        !r->layer->scene.options.changes.which && r->warnings++ < MAX_WARNINGS)
        lv_warn(r->log, "%s: roads[%zu].points: are off the map, which runs from %g,%g to %g,%g", file_of(r),
                road->index, map.min.x, map.min.y, map.max.x, map.max.y);
    return LV_PUSH(&listed->roads,
                   (lv_listed_road){road->points, road->point_count, road->width, road->is_graded, road->index}) ||
           lv_out_of_memory(err);
}

// Fills in an empty listing, which the caller frees even on failure.
static bool list_objects(resolver *r, const lv_scene_objects *objects, lv_inputs *inputs, listing *listed,
                         lv_error *err) {
    lv_assets *assets = lv_world_assets(r->world);
    lv_assets_begin_import(assets, inputs, r->log);
    bool ok = LV_RESERVE(&listed->instances, objects->count) || lv_out_of_memory(err);
    for (size_t i = 0; ok && i < objects->count; i++) {
        const lv_scene_object *object = &objects->items[i];
        ok = lv_scene_object_is_road(object)
                 ? list_road(r, object, listed, err)
                 : list_instance(r, object, &listed->instances.items[listed->instances.count++], err);
    }
    lv_assets_end_import(assets);
    return ok;
}

static void free_listing(listing *listed) {
    free(listed->instances.items);
    free(listed->roads.items);
}

// A place may be given by the name of another, so all are listed before any is resolved.
static bool resolve_places(resolver *r, lv_error *err) {
    scene_layer *layer = r->layer;
    const lv_scene *scene = &layer->scene;
    lv_place *places = lv_arena_copy(&layer->scene.arena, scene->places.items, scene->places.count, sizeof *places);
    if (!places)
        return lv_out_of_memory(err);
    for (size_t i = 0; i < scene->places.count; i++)
        if (scene->place_texts[i])
            places[i].position.x = NAN;
    layer->base.places = layer->places = places;
    layer->base.place_count = scene->places.count;

    for (size_t i = 0; i < scene->places.count; i++) {
        lv_vec3 position = places[i].position;
        uint32_t room = 0;
        if (!resolve_text(r, "places", i, scene->place_texts[i], &position, &room, err) ||
            (isnan(position.z) && !LV_PUSH(&layer->places_on_ground, i) && !lv_out_of_memory(err)) ||
            !drop_to_ground(r, "places", i, &position, err))
            return false;
        places[i].position = position;
        places[i].room = room;
    }
    return true;
}

static void drop_places(scene_layer *layer, const lv_world *world, lv_rect changed) {
    for (size_t i = 0; !lv_rect_is_empty(changed) && i < layer->places_on_ground.count; i++) {
        lv_vec3 *position = &layer->places[layer->places_on_ground.items[i]].position;
        if (lv_rect_contains(changed, lv_vec3_xy(*position)))
            position->z = lv_world_terrain_height_or(world, lv_vec3_xy(*position), position->z);
    }
}

static void swap_listed(scene_layer *layer, listing *other) {
    const listing own = layer->listed;
    layer->listed = *other;
    layer->base.listed = other->instances.items;
    layer->base.listed_count = other->instances.count;
    layer->base.listed_roads = other->roads.items;
    layer->base.listed_road_count = other->roads.count;
    *other = own;
}

// Resolves the objects and updates the world. On failure the layer and the world are unchanged.
static bool update(resolver *r, lv_world *world, const lv_scene_objects *objects, lv_inputs *inputs,
                   lv_world_change *change, lv_error *err) {
    listing listed = {0};
    bool ok = list_objects(r, objects, inputs, &listed, err);
    if (ok) {
        swap_listed(r->layer, &listed);
        ok = lv_world_update(world, r->log, change, err);
        if (!ok)
            swap_listed(r->layer, &listed);
    }
    free_listing(&listed);
    return ok;
}

static void close_layer(lv_content_layer *base) {
    scene_layer *layer = (scene_layer *)base;
    lv_room_finder_free(&layer->rooms);
    lv_model_finder_free(&layer->models);
    free_listing(&layer->listed);
    free(layer->places_on_ground.items);
    lv_object_store_free(&layer->store);
    lv_scene_free(&layer->scene);
    free(layer);
}

static const lv_content_layer_ops OPS = {.close = close_layer};

bool lv_scene_add_to_world(lv_scene scene, lv_world *world, lv_inputs *inputs, lv_log log, lv_error *err) {
    scene_layer *layer = malloc(sizeof *layer);
    if (!layer) {
        lv_scene_free(&scene);
        return lv_out_of_memory(err);
    }
    const char *file = scene.path ? scene.path : scene.terrain;
    *layer =
        (scene_layer){.base = {.ops = &OPS, .file = file, .holes = scene.holes.items, .hole_count = scene.holes.count},
                      .scene = scene,
                      .models = lv_model_finder_make(lv_world_assets(world), file, scene.folder ? scene.folder : "."),
                      .rooms = lv_room_finder_make(world, (lv_budget){0})};
    resolver r = {.layer = layer, .world = world, .log = log};
    if (!lv_world_add_layer(world, &layer->base, err) || !resolve_places(&r, err) ||
        !update(&r, world, &layer->scene.objects, inputs, NULL, err))
        return false;
    if (lv_world_terrain(world)->is_shapeable)
        drop_places(layer, world, lv_grid_rect(lv_world_grid(world)));
    return true;
}

static scene_layer *layer_of(const lv_world *world) {
    lv_content_layer *layer = lv_world_layer(world, 0);
    for (size_t i = 1; layer && layer->ops != &OPS; i++)
        layer = lv_world_layer(world, i);
    return (scene_layer *)layer;
}

const lv_scene *lv_scene_of(const lv_world *world) {
    static const lv_scene empty = {.placement.rotation.w = 1};
    const scene_layer *layer = layer_of(world);
    return layer ? &layer->scene : &empty;
}

const lv_scene_object *lv_scene_object_of(const lv_world *world, lv_instance_id id) {
    const scene_layer *layer = layer_of(world);
    const lv_listed_instance *listed = lv_world_listed(world, id);
    const bool is_own = layer && listed && lv_world_layer_of(world, id) == &layer->base;
    return is_own ? &layer->scene.objects.items[listed - layer->listed.instances.items] : NULL;
}

const lv_instance *lv_scene_instance(const lv_world *world, size_t index) {
    assert(lv_world_layer(world, 0)->ops == &OPS); // the newest layer's instances come first, and none is left out
    return &lv_world_contents(world)->instances.items[index];
}

static bool copy_objects(scene_layer *layer, const lv_scene_object *objects, size_t count, lv_scene_objects *copy) {
    size_t counts[LV_KIND_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        lv_scene_object object = objects[i];
        object.index = counts[object.kind]++;
        if (!lv_object_store_intern(&layer->store, &object) || !LV_PUSH(copy, object))
            return false;
    }
    return true;
}

bool lv_scene_set_objects(lv_world *world, const lv_scene_object *objects, size_t count, lv_world_change *change,
                          lv_error *err) {
    scene_layer *layer = layer_of(world);
    resolver r = {.layer = layer, .world = world};
    lv_scene_objects copy = {0};
    *change = (lv_world_change){0};
    if (!layer)
        return LV_FAIL(err, LV_ERROR_USAGE, "this world has no scene to edit");
    const bool ok = (copy_objects(layer, objects, count, &copy) || lv_out_of_memory(err)) &&
                    update(&r, world, &copy, NULL, change, err);
    free(ok ? layer->scene.objects.items : copy.items);
    if (ok)
        layer->scene.objects = copy;
    drop_places(layer, world, lv_rect_set_bounds(&change->ground));
    lv_model_finder_forget_placeholders(&layer->models, &lv_world_contents(world)->instances);
    return ok;
}

typedef struct replacement {
    lv_scene_object object;
    lv_listed_instance listed;
} replacement;

static void exchange(scene_layer *layer, const size_t *indices, size_t count, replacement *replacements) {
    for (size_t i = 0; i < count; i++) {
        const replacement own = {layer->scene.objects.items[indices[i]], layer->listed.instances.items[indices[i]]};
        layer->scene.objects.items[indices[i]] = replacements[i].object;
        layer->listed.instances.items[indices[i]] = replacements[i].listed;
        replacements[i] = own;
    }
}

bool lv_scene_change_objects(lv_world *world, const lv_scene_object *objects, const size_t *indices, size_t count,
                             lv_world_change *change, lv_error *err) {
    scene_layer *layer = layer_of(world);
    for (size_t i = 0; i < count; i++)
        if (lv_scene_object_is_road(&objects[indices[i]]))
            return lv_scene_set_objects(world, objects, layer->scene.objects.count, change, err);

    resolver r = {.layer = layer, .world = world};
    replacement *replacements = calloc(count + 1, sizeof *replacements);
    bool ok = replacements || lv_out_of_memory(err);
    *change = (lv_world_change){0};
    lv_assets_begin_import(lv_world_assets(world), NULL, r.log);
    for (size_t i = 0; ok && i < count; i++) {
        lv_scene_object *object = &replacements[i].object;
        *object = objects[indices[i]];
        object->index = layer->scene.objects.items[indices[i]].index;
        ok = (lv_object_store_intern(&layer->store, object) || lv_out_of_memory(err)) &&
             list_instance(&r, object, &replacements[i].listed, err);
    }
    lv_assets_end_import(lv_world_assets(world));
    if (ok) {
        exchange(layer, indices, count, replacements);
        ok = lv_world_move(world, &layer->base, indices, count, change, err);
        if (!ok)
            exchange(layer, indices, count, replacements);
    }
    drop_places(layer, world, lv_rect_set_bounds(&change->ground));
    free(replacements);
    return ok;
}
