// What read.c offers to the files that read one key each. lv_scene_read itself is in scene.h.
#pragma once

#include "formats/json/fields.h"
#include "scene/scene.h"

// Reads a path, and resolves it against the scene's folder. An absent field leaves it unchanged.
bool lv_scene_read_path(const lv_field *field, lv_scene *scene, const char **path);
