// From a scene's name for a model to its id. The name is a path, builtin:NAME, or in a dat world an id such as
// 0x02000123.
#pragma once

#include "scene/scene.h"

typedef struct lv_model_finder {
    lv_assets *assets;
    const char *file, *folder;
    lv_hashmap found; // lv_model_id by name and up axis
    lv_arena arena;
} lv_model_finder;

// `file` is the scene's, for messages, and paths are relative to `folder`. All three must outlive the finder.
lv_model_finder lv_model_finder_make(lv_assets *assets, const char *file, const char *folder);
void lv_model_finder_free(lv_model_finder *finder);

// Call it between lv_assets_begin_import and lv_assets_end_import. A model that cannot be found becomes a placeholder.
// Zero when memory ran out.
lv_model_id lv_model_finder_find(lv_model_finder *finder, const lv_scene_object *object);

// The ground that a building covers, about its origin: as the scene gives it, or else that of the model that was found.
lv_rect lv_model_finder_footprint(const lv_model_finder *finder, const lv_scene_object *object, lv_model_id id);

// Discards each placeholder that none of these instances uses, so that its file is read again if it is asked for.
void lv_model_finder_forget_placeholders(lv_model_finder *finder, const lv_instances *in_use);
