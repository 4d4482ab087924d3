// A world's life: made, rearranged and closed.
#include <stdlib.h>

#include "world/difference.h"
#include "world/world_private.h"

static bool index_things(lv_world *world, lv_thing_index *index, lv_error *err) {
    const lv_things *things = &world->furnishings.things;
    for (size_t i = 0; i < things->count; i++) {
        const lv_thing *thing = &things->items[i];
        const lv_model *model = lv_world_model(world, thing->model);
        if (!model || !lv_thing_index_add(index, &world->source->land.grid, thing,
                                          lv_box_place(model->bounds, thing->frame, thing->scale)))
            return lv_out_of_memory(err);
    }
    return true;
}

static bool is_as_its_land(const lv_world *world) {
    return lv_vec3_largest(world->placement.origin) == 0 && lv_quat_is_level(world->placement.rotation) &&
           world->placement.rotation.z == 0 && !world->furnishings.cuts.count;
}

static void free_cache(lv_world_cache *cache) {
    if (!cache)
        return;
    lv_mutex_free(cache->rooms_lock);
    lv_mutex_free(cache->bounds_lock);
    lv_room_index_free(&cache->rooms);
    lv_map_free(&cache->bounds, free);
    free(cache);
}

static lv_world_cache *new_cache(void) {
    lv_world_cache *cache = malloc(sizeof *cache);
    if (cache)
        *cache = (lv_world_cache){.rooms_lock = lv_mutex_new(), .bounds_lock = lv_mutex_new()};
    if (cache && cache->rooms_lock && cache->bounds_lock)
        return cache;
    free_cache(cache);
    return NULL;
}

lv_world *lv_world_new(lv_source *source, lv_scene scene, lv_error *err) {
    lv_world *world = malloc(sizeof *world);
    if (!world) {
        source->ops->close(source);
        lv_scene_free(&scene);
        lv_out_of_memory(err);
        return NULL;
    }
    *world = (lv_world){.source = source,
                        .scene = scene,
                        .placement = {scene.placement.origin, lv_quat_unit(scene.placement.rotation)},
                        .lock = lv_mutex_new(),
                        .cache = new_cache()};
    const bool is_ready =
        world->lock && world->cache && (lv_quat_is_level(world->placement.rotation) || lv_world_pyramid(world));
    if ((is_ready || lv_out_of_memory(err)) && lv_furnish(world, source, &world->scene, &world->furnishings, err) &&
        index_things(world, &world->listed, err)) {
        world->is_as_its_land = is_as_its_land(world);
        return world;
    }
    lv_world_close(world);
    return NULL;
}

static bool keep_things(lv_world *world, const lv_scene_thing *things, size_t count, lv_scene_things *kept) {
    size_t numbers[LV_KIND_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        lv_scene_thing thing = things[i];
        thing.number = numbers[thing.kind]++;
        if (!lv_thing_store_keep(&world->store, &thing) || !LV_PUSH(kept, thing))
            return false;
    }
    return true;
}

static bool refurnish(lv_world *world, const lv_scene *scene, lv_rect *changed, lv_error *err) {
    lv_furnishings other = world->furnishings;
    lv_thing_index listed = {0};
    const bool ok = lv_furnish_again(world->source, scene, &other, &world->furnishings, err) &&
                    index_things(world, &listed, err) &&
                    (lv_furnishings_difference(&other, &world->furnishings, changed) || lv_out_of_memory(err));
    if (ok) {
        lv_furnishings_retire(&other, &world->furnishings);
    } else {
        lv_furnishings_retire(&world->furnishings, &other);
        world->furnishings = other;
    }
    lv_thing_index_free(ok ? &world->listed : &listed);
    if (ok)
        world->listed = listed;
    world->is_as_its_land = is_as_its_land(world);
    return ok;
}

bool lv_world_rearrange(lv_world *world, const lv_scene_thing *things, size_t count, lv_rect *changed, lv_error *err) {
    lv_inputs unwanted = {0};
    lv_scene scene = world->scene;
    scene.things = (lv_scene_things){0};
    scene.options.log = (lv_log){0};
    scene.options.inputs = &unwanted;
    scene.folder = scene.folder ? scene.folder : ".";
    scene.path = scene.path ? scene.path : scene.terrain; // for messages
    *changed = LV_EMPTY_RECT;
    const bool ok = (keep_things(world, things, count, &scene.things) || lv_out_of_memory(err)) &&
                    refurnish(world, &scene, changed, err);
    free(ok ? world->scene.things.items : scene.things.items);
    if (ok)
        world->scene.things = scene.things;
    lv_inputs_free(&unwanted);
    return ok;
}

static void free_model(void *model) {
    lv_model_free(model);
    free(model);
}

void lv_world_close(lv_world *world) {
    if (!world)
        return;
    lv_map_free(&world->models, free_model);
    lv_mutex_free(world->lock);
    lv_pyramid_free(world->pyramid);
    lv_thing_index_free(&world->listed);
    lv_furnishings_free(&world->furnishings);
    free_cache(world->cache);
    lv_scene_free(&world->scene);
    lv_thing_store_free(&world->store);
    world->source->ops->close(world->source);
    free(world);
}

const lv_source *lv_world_source(const lv_world *world) {
    return world->source;
}

const lv_scene *lv_world_scene(const lv_world *world) {
    return &world->scene;
}

const lv_furnishings *lv_world_furnishings(const lv_world *world) {
    return &world->furnishings;
}

lv_frame lv_world_placement(const lv_world *world) {
    return world->placement;
}

void lv_world_daylight(const lv_world *world, lv_moment moment, lv_daylight *light) {
    if (world->source->has_sky)
        world->source->ops->daylight(world->source, moment, light);
    else
        lv_daylight_built_in(moment.time, light);
}
