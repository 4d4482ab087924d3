// Resolves the model names in a scene to model ids. A name is a path, builtin:NAME, or in a dat world an id such as
// 0x02000123.
#pragma once

#include "scene/scene.h"

typedef struct lv_model_finder {
    lv_assets *assets;
    const char *file, *folder;
    lv_hashmap found; // lv_model_id by name and up axis
    lv_arena arena;
} lv_model_finder;

// `file` is the scene file, for messages. Model paths are relative to `folder`. All three arguments must outlive the
// finder.
lv_model_finder lv_model_finder_make(lv_assets *assets, const char *file, const char *folder);
void lv_model_finder_free(lv_model_finder *finder);

// Call it between lv_assets_begin_import and lv_assets_end_import. A model that cannot be found becomes a placeholder.
// Zero when memory ran out.
lv_model_id lv_model_finder_find(lv_model_finder *finder, const lv_scene_object *object);

// A building's footprint, relative to its origin: the one that the scene gives, or else that of its model.
lv_rect lv_model_finder_footprint(const lv_model_finder *finder, const lv_scene_object *object, lv_model_id id);

// Discards each placeholder that none of these instances uses, so that its file is read again when next requested.
void lv_model_finder_forget_placeholders(lv_model_finder *finder, const lv_instances *in_use);
