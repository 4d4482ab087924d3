// A world's life: made, rearranged and closed.
#include <stdlib.h>

#include "world/difference.h"
#include "world/world_private.h"

static bool index_instances(lv_world *world, lv_instance_index *index, lv_error *err) {
    const lv_instances *instances = &world->resolved.instances;
    for (size_t i = 0; i < instances->count; i++) {
        const lv_instance *instance = &instances->items[i];
        const lv_model *model = lv_world_model(world, instance->model);
        if (!model || !lv_instance_index_add(index, &world->terrain->heightfield.grid, instance,
                                             lv_aabb_transform(model->bounds, instance->transform, instance->scale)))
            return lv_out_of_memory(err);
    }
    return true;
}

static bool is_as_its_terrain(const lv_world *world) {
    return lv_vec3_largest(world->placement.origin) == 0 && lv_quat_is_level(world->placement.rotation) &&
           world->placement.rotation.z == 0 && !world->resolved.cutouts.count;
}

static void free_cache(lv_world_cache *cache) {
    if (!cache)
        return;
    lv_mutex_free(cache->rooms_lock);
    lv_mutex_free(cache->bounds_lock);
    lv_room_index_free(&cache->rooms);
    lv_hashmap_free(&cache->bounds, free);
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

lv_world *lv_world_new(lv_terrain *terrain, lv_scene scene, lv_error *err) {
    lv_world *world = malloc(sizeof *world);
    if (!world) {
        terrain->ops->close(terrain);
        lv_scene_free(&scene);
        lv_out_of_memory(err);
        return NULL;
    }
    *world = (lv_world){.terrain = terrain,
                        .scene = scene,
                        .placement = {scene.placement.origin, lv_quat_normalise(scene.placement.rotation)},
                        .lock = lv_mutex_new(),
                        .cache = new_cache()};
    const bool is_ready =
        world->lock && world->cache && (lv_quat_is_level(world->placement.rotation) || lv_world_minmax_tree(world));
    if ((is_ready || lv_out_of_memory(err)) && lv_instantiate(world, terrain, &world->scene, &world->resolved, err) &&
        index_instances(world, &world->listed, err)) {
        world->is_as_its_terrain = is_as_its_terrain(world);
        return world;
    }
    lv_world_close(world);
    return NULL;
}

static bool keep_instances(lv_world *world, const lv_scene_object *objects, size_t count, lv_scene_objects *kept) {
    size_t numbers[LV_KIND_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        lv_scene_object object = objects[i];
        object.number = numbers[object.kind]++;
        if (!lv_object_store_intern(&world->store, &object) || !LV_PUSH(kept, object))
            return false;
    }
    return true;
}

static bool refurnish(lv_world *world, const lv_scene *scene, lv_rect *changed, lv_error *err) {
    lv_resolved_scene other = world->resolved;
    lv_instance_index listed = {0};
    const bool ok = lv_instantiate_again(world->terrain, scene, &other, &world->resolved, err) &&
                    index_instances(world, &listed, err) &&
                    (lv_resolved_scene_difference(&other, &world->resolved, changed) || lv_out_of_memory(err));
    if (ok) {
        lv_resolved_scene_retire(&other, &world->resolved);
    } else {
        lv_resolved_scene_retire(&world->resolved, &other);
        world->resolved = other;
    }
    lv_instance_index_free(ok ? &world->listed : &listed);
    if (ok)
        world->listed = listed;
    world->is_as_its_terrain = is_as_its_terrain(world);
    return ok;
}

bool lv_world_set_objects(lv_world *world, const lv_scene_object *objects, size_t count, lv_rect *changed,
                          lv_error *err) {
    lv_inputs unwanted = {0};
    lv_scene scene = world->scene;
    scene.objects = (lv_scene_objects){0};
    scene.options.log = (lv_log){0};
    scene.options.inputs = &unwanted;
    scene.folder = scene.folder ? scene.folder : ".";
    scene.path = scene.path ? scene.path : scene.terrain; // for messages
    *changed = LV_EMPTY_RECT;
    const bool ok = (keep_instances(world, objects, count, &scene.objects) || lv_out_of_memory(err)) &&
                    refurnish(world, &scene, changed, err);
    free(ok ? world->scene.objects.items : scene.objects.items);
    if (ok)
        world->scene.objects = scene.objects;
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
    lv_hashmap_free(&world->models, free_model);
    lv_mutex_free(world->lock);
    lv_minmax_tree_free(world->minmax_tree);
    lv_instance_index_free(&world->listed);
    lv_resolved_scene_free(&world->resolved);
    free_cache(world->cache);
    lv_scene_free(&world->scene);
    lv_object_store_free(&world->store);
    world->terrain->ops->close(world->terrain);
    free(world);
}

const lv_terrain *lv_world_terrain(const lv_world *world) {
    return world->terrain;
}

const lv_scene *lv_world_scene(const lv_world *world) {
    return &world->scene;
}

const lv_resolved_scene *lv_world_resolved_scene(const lv_world *world) {
    return &world->resolved;
}

lv_transform lv_world_placement(const lv_world *world) {
    return world->placement;
}

void lv_world_daylight(const lv_world *world, lv_time_of_day time_of_day, lv_daylight *light) {
    if (world->terrain->has_sky)
        world->terrain->ops->daylight(world->terrain, time_of_day, light);
    else
        lv_daylight_built_in(time_of_day.time, light);
}
