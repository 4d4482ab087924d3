// From what a scene calls a model to its id: a file, builtin:NAME, or over a dat world an id such as 0x02000123.
#pragma once

#include "assets/model_cache.h"
#include "scene/scene.h"

// Set the first three members and leave the rest zero.
typedef struct lv_model_finder {
    lv_terrain *terrain;
    const lv_scene *scene;
    lv_model_cache *model_cache;
    lv_hashmap dat_bounds; // lv_aabb by model id
    lv_hashmap found;      // lv_model_id by name and up axis
    lv_arena arena;
} lv_model_finder;

// One that cannot be found is a placeholder. Zero when memory ran out.
lv_model_id lv_model_finder_find(lv_model_finder *finder, const lv_scene_object *object);

// The ground that a building covers, about its origin: the scene's own figure, else that of the model that was found.
lv_rect lv_model_finder_footprint(const lv_model_finder *finder, const lv_scene_object *given, lv_model_id id);

void lv_model_finder_free(lv_model_finder *finder);
