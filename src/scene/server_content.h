// The server content of a scene: the list of its files and folders, and the layer that is made from them.
#pragma once

#include "layers/spawns/spawn_layer.h"
#include "scene/scene.h"

// Appends a path list, as the user gave it, to the scene's content. It may be NULL.
bool lv_scene_add_content(lv_scene *scene, const char *list, lv_error *err);

// Reads the scene's content, and adds its layer to a dat world. Does nothing if the scene has none. Only `log`,
// `inputs` and `content_cache` are taken from the options.
bool lv_scene_add_spawns(const lv_scene *scene, lv_world *world, lv_asset_provider *provider,
                         const lv_open_options *options, lv_error *err);
