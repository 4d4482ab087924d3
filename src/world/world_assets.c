// Asking a world for its models and textures.
#include <stdio.h>
#include <stdlib.h>

#include "model/builtin/builtin.h"
#include "world/world_private.h"

void lv_world_load_model(const lv_world *world, lv_model_id id, lv_model *model) {
    if (id & LV_BUILTIN_BIT)
        lv_builtin_model(id, model);
    else
        world->terrain->ops->load_model(world->terrain, id, model);
}

static lv_model *load_model(lv_world *world, lv_model_id id) {
    lv_model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    lv_world_load_model(world, id, model);
    if (!model->out_of_memory && lv_hashmap_put(&world->models, id, model))
        return model;
    lv_model_free(model);
    free(model);
    return NULL;
}

const lv_model *lv_world_model(lv_world *world, lv_model_id id) {
    if (id & LV_IMPORTED_BIT)
        return &lv_model_cache_get(&world->resolved.model_cache, id)->model;
    lv_mutex_lock(world->lock);
    const lv_model *model = lv_hashmap_get(&world->models, id);
    if (!model)
        model = load_model(world, id);
    lv_mutex_unlock(world->lock);
    return model;
}

static lv_aabb bounds_of(const lv_model *model) {
    return lv_model_is_empty(model) ? LV_EMPTY_AABB : model->bounds;
}

static lv_aabb *measure_model(const lv_world *world, lv_model_id id) {
    lv_model model = {0};
    lv_world_load_model(world, id, &model);
    if (lv_model_is_empty(&model) && lv_world_has_collision_model(world, id))
        lv_world_load_collision_model(world, id, &model);
    lv_aabb *bounds = model.out_of_memory ? NULL : malloc(sizeof *bounds);
    if (bounds)
        *bounds = bounds_of(&model);
    lv_model_free(&model);
    return bounds;
}

bool lv_world_model_bounds(const lv_world *world, lv_model_id id, lv_aabb *bounds) {
    if (id & LV_IMPORTED_BIT) {
        *bounds = bounds_of(&lv_model_cache_get(&world->resolved.model_cache, id)->model);
        return true;
    }
    lv_mutex_lock(world->cache->bounds_lock);
    lv_aabb *known = lv_hashmap_get(&world->cache->bounds, id);
    if (!known) {
        known = measure_model(world, id);
        if (known && !lv_hashmap_put(&world->cache->bounds, id, known)) {
            free(known);
            known = NULL;
        }
    }
    lv_mutex_unlock(world->cache->bounds_lock);
    *bounds = known ? *known : LV_EMPTY_AABB;
    return known != NULL;
}

bool lv_world_has_collision_model(const lv_world *world, lv_model_id id) {
    return world->terrain->ops->load_collision_model && !(id & (LV_BUILTIN_BIT | LV_IMPORTED_BIT));
}

void lv_world_load_collision_model(const lv_world *world, lv_model_id id, lv_model *model) {
    world->terrain->ops->load_collision_model(world->terrain, id, model);
}

bool lv_world_texture(const lv_world *world, lv_texture_id id, lv_image *image, lv_error *err) {
    if (id & LV_BUILTIN_BIT)
        return lv_builtin_texture(id, image, err);
    if (id & LV_IMPORTED_BIT)
        return lv_texture_cache_image(&world->resolved.model_cache.textures, id, image, err);
    if (id && world->terrain->ops->load_texture(world->terrain, id, image, err))
        return true;
    if (id && err->code == LV_ERROR_MEMORY)
        return false;
    if (!lv_image_new(image, 1, 1, err))
        return false;
    image->pixels[0] = id ? LV_PLACEHOLDER_GREY : (lv_rgba){255, 255, 255, 255};
    return true;
}

const char *lv_world_model_name(const lv_world *world, lv_model_id id, char room[LV_MODEL_NAME_SIZE]) {
    if (id & LV_BUILTIN_BIT)
        return lv_builtin_name(id);
    if (id & LV_IMPORTED_BIT)
        return lv_model_cache_get(&world->resolved.model_cache, id)->name;
    snprintf(room, LV_MODEL_NAME_SIZE, "0x%08X", (uint32_t)id);
    return room;
}
