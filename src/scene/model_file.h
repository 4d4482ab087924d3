// A model file that is opened in place of a world. Its world has a token terrain that nobody is shown, so only callers
// that take the model as a subject may open one.
#pragma once

#include "scene/open.h"
#include "world/subject.h"

#define LV_MODEL_EXTENSIONS ".obj .gltf .glb .fbx .dae .3ds .ply .stl .blend"

// Takes ownership of the scene, also when it fails. A model that cannot be read is an error.
lv_world *lv_world_of_model_file(lv_scene scene, const lv_open_options *options, lv_error *err);

bool lv_world_is_model_file(const lv_world *world);

// The caller frees the subject even on failure.
bool lv_subject_of_model_file(const lv_world *world, lv_subject *subject, lv_error *err);
