// Reading the keys of a scene file that shape the ground: `pad` and `roads`.
#pragma once

#include "formats/json/fields.h"
#include "scene/scene.h"

// The scene's terrain must have been read.
bool lv_scene_read_pad(const lv_field *building, const lv_scene *scene, lv_scene_object *object);
bool lv_scene_read_roads(const lv_field *root, lv_scene *scene);
