// Lists of scene objects whose ids are stable across editing, saving and reloading, and a three-way merge of such
// lists. A scene file stores no ids, so its objects are matched to known ones by model, name and position.
#pragma once

#include "scene/object.h"

// In the order of lv_scene_list_rank. An lv_object_store owns the strings, boxes and points.
typedef lv_scene_objects lv_object_list;

// The state that all object lists of one scene share. A zeroed struct is empty.
typedef struct lv_object_registry {
    lv_object_store store;
    size_t last_id;
} lv_object_registry;

// NULL if the list has no object with this id.
lv_scene_object *lv_object_list_find(const lv_object_list *list, size_t id);

bool lv_object_list_is_same(const lv_object_list *a, const lv_object_list *b);

// The functions below are false when memory ran out. Those that produce a list fill in an empty one, which the caller
// frees.
bool lv_object_list_copy(const lv_object_list *list, lv_object_list *copy);

// Inserts the object as near to `index` as possible while keeping the kinds in order.
bool lv_object_list_insert(lv_object_list *list, size_t index, lv_scene_object object);

// `object` is an element of the list.
void lv_object_list_remove(lv_object_list *list, lv_scene_object *object);

// Lists the objects of a scene that has been read. Objects that match one in `known` keep its id, even if they have
// changed. `ours` is our edited version of `known`. An unnamed object that we have moved is never matched to one at
// another position, because a wrong match would lose that object.
bool lv_object_list_read(lv_object_registry *registry, const lv_scene *scene, const lv_object_list *known,
                         const lv_object_list *ours, lv_object_list *list);

// A three-way merge, in the order of `theirs`. If both sides changed the same field, ours wins. An object that one side
// changed and the other deleted is kept.
bool lv_object_list_merge(const lv_object_list *base, const lv_object_list *ours, const lv_object_list *theirs,
                          lv_object_list *merged);

// Fills in an empty map from id to object, which is valid until the list changes.
bool lv_object_list_index(const lv_object_list *list, lv_hashmap *by_id);
