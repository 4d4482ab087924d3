// A scene's things, each with an id that stays with it while it is edited, saved and read again. A file has no ids, so
// its things are recognised by their likeness.
#pragma once

#include "scene/object.h"

// Buildings first. Each one's `number` is its id, from 1. Its strings and boxes are in a store.
typedef lv_scene_things lv_roster;

// What the rosters of one scene share. Zero is new.
typedef struct lv_registry {
    lv_thing_store store;
    size_t last_id;
} lv_registry;

// NULL if it has none with this id.
lv_scene_thing *lv_roster_find(const lv_roster *roster, size_t id);

bool lv_roster_is_same(const lv_roster *a, const lv_roster *b);

// The rest are false when memory ran out. Those that make a roster fill in an empty one, which the caller frees.
bool lv_roster_copy(const lv_roster *roster, lv_roster *copy);

// As near to this index as its kind allows.
bool lv_roster_insert(lv_roster *roster, size_t index, lv_scene_thing thing);

// Of a scene as it was read. Those of its things that are in `known`, even if changed, keep their ids. `ours` is what
// we have made of `known` meanwhile: a nameless thing that we have moved is never taken for one that is elsewhere,
// since a wrong guess would lose that one.
bool lv_roster_read(lv_registry *registry, const lv_scene *scene, const lv_roster *known, const lv_roster *ours,
                    lv_roster *roster);

// Joins the changes that two have made to `base`, in the order of `theirs`. Where both changed one trait of a thing,
// ours stands. A thing that one changed and the other deleted stays.
bool lv_roster_merge(const lv_roster *base, const lv_roster *ours, const lv_roster *theirs, lv_roster *merged);

// Fills in an empty map of its things by their ids, which is good until it changes.
bool lv_roster_file(const lv_roster *roster, lv_map *by_id);
