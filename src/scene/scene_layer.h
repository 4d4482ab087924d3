// A scene as a content layer: its objects, roads, holes and places, resolved against the terrain and the other layers.
#pragma once

#include "scene/scene.h"
#include "world/world.h"

// Adds the scene as the world's newest layer, loads its models, and updates the world. It takes ownership of the scene,
// also when it fails. Each file that is looked for is added to `inputs`, which may be NULL.
bool lv_scene_add_to_world(lv_scene scene, lv_world *world, lv_inputs *inputs, lv_log log, lv_error *err);

// The scene that a world was opened from. Every world from scene/open.h has one; any other gives an empty scene.
const lv_scene *lv_scene_of(const lv_world *world);

// The scene's object for an instance, or NULL if the scene does not place it.
const lv_scene_object *lv_scene_object_of(const lv_world *world, lv_instance_id id);

// The instance of the scene's object at this index, which is not a road.
const lv_instance *lv_scene_instance(const lv_world *world, size_t index);

// Replaces the scene's objects, and leaves the world as if it had been opened with them. The objects are copied.
// The kinds must be in order, and ids must be unique. The world must have a scene layer, and no other thread may be
// reading it. On failure the world is unchanged. No warnings are logged.
bool lv_scene_set_objects(lv_world *world, const lv_scene_object *objects, size_t count, lv_world_change *change,
                          lv_error *err);

// The same, for a list that differs from the scene's only at these indices, and only in the fields that
// lv_scene_object_copy_fields copies. It is as quick as lv_world_move.
bool lv_scene_change_objects(lv_world *world, const lv_scene_object *objects, const size_t *indices, size_t count,
                             lv_world_change *change, lv_error *err);
