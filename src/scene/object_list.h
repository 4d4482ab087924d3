// A scene's things, each with an id that stays with it while it is edited, saved and read again. A file has no ids, so
// its things are recognised by their likeness.
#pragma once

#include "scene/object.h"

// Buildings first. Its strings and boxes are in a store.
typedef lv_scene_objects lv_object_list;

// What the rosters of one scene share. Zero is new.
typedef struct lv_object_registry {
    lv_object_store store;
    size_t last_id;
} lv_object_registry;

// NULL if it has none with this id.
lv_scene_object *lv_object_list_find(const lv_object_list *list, size_t id);

bool lv_object_list_is_same(const lv_object_list *a, const lv_object_list *b);

// The rest are false when memory ran out. Those that make a roster fill in an empty one, which the caller frees.
bool lv_object_list_copy(const lv_object_list *list, lv_object_list *copy);

// As near to this index as its kind allows.
bool lv_object_list_insert(lv_object_list *list, size_t index, lv_scene_object object);

// Of a scene as it was read. Those of its things that are in `known`, even if changed, keep their ids. `ours` is what
// we have made of `known` meanwhile: a nameless thing that we have moved is never taken for one that is elsewhere,
// since a wrong guess would lose that one.
bool lv_object_list_read(lv_object_registry *registry, const lv_scene *scene, const lv_object_list *known,
                         const lv_object_list *ours, lv_object_list *list);

// Joins the changes that two have made to `base`, in the order of `theirs`. Where both changed one trait of a thing,
// ours stands. A thing that one changed and the other deleted stays.
bool lv_object_list_merge(const lv_object_list *base, const lv_object_list *ours, const lv_object_list *theirs,
                          lv_object_list *merged);

// Fills in an empty map of its things by their ids, which is good until it changes.
bool lv_object_list_index(const lv_object_list *list, lv_hashmap *by_id);
