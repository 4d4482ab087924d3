// Joining map files to a scene and to its world.
#pragma once

#include "formats/heightmap/heightmap.h"
#include "layers/features/feature_layer.h"
#include "scene/scene.h"

// The keys of an object in a scene's `features`: its settings, then "file", then NULL.
enum { LV_FEATURE_SETTINGS = 6 };
extern const char *const LV_FEATURE_KEYS[LV_FEATURE_SETTINGS + 2];

// The member that holds the setting with this index.
const char **lv_feature_setting(lv_feature_source *source, size_t index);

// Copies a source and its strings. False when memory ran out.
bool lv_feature_source_copy(lv_arena *arena, lv_feature_source source, lv_feature_source *copy);

// Adds the files of a path list after the scene's own, unless it has them already. The list may be NULL. If the scene's
// unsaved changes include its map files, those replace them all.
bool lv_scene_add_features(lv_scene *scene, const char *list, lv_error *err);

// Loads a map file that is the scene's terrain into `files`, and makes level ground for it.
bool lv_scene_load_level_ground(const lv_scene *scene, const lv_open_options *options, lv_feature_files *files,
                                lv_heightmap *map, lv_error *err);

// Loads the scene's map files after any that are in `files` already, and adds the layer of them all. Takes ownership of
// `files`, also when it fails.
bool lv_scene_add_feature_layer(const lv_scene *scene, lv_feature_files files, lv_world *world,
                                const lv_open_options *options, lv_error *err);

// Adds the paths of the files that a world's features were read from. False when memory ran out.
bool lv_world_list_map_files(const lv_world *world, lv_paths *paths);
