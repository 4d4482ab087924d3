// What a scene adds to its source: models, things that stand on the land, cuts and places.
#pragma once

#include "scene/model_finder.h"
#include "world/exclusion_zones.h"
#include "world/rooms/room_finder.h"

// A hole, or the ground over a cellar.
typedef struct lv_cutout {
    lv_oriented_rect shape;
    lv_rect bounds;
} lv_cutout;

typedef struct lv_resolved_scene {
    lv_model_cache model_cache;
    lv_instances instances;    // the scene's own, in its order; then linings, and those of the source's that have room
    LV_ARRAY(lv_place) places; // likewise
    LV_ARRAY(lv_cutout) cutouts;      // the one list, for drawing and for queries
    lv_exclusion_zones cutout_ground; // the same, filed
    lv_exclusion_zones zones;         // where nothing grows
    lv_texture_id drape;              // or 0

    // So that they can be made again quickly.
    lv_model_finder models;
    lv_room_finder rooms;
    lv_hashmap digs; // each cellar, by all that its shape depends on
    lv_arena arena;
} lv_resolved_scene;

// Loads every model and texture. The source and the scene must outlive the furnishings, which the caller frees even
// on failure. They are the world's own, which is asked for its land, its rooms and the places that they have so far.
bool lv_instantiate(const lv_world *world, lv_terrain *terrain, const lv_scene *scene, lv_resolved_scene *resolved,
                    lv_error *err);

// Makes `next` for a scene whose things have changed, with the models and cellars of `last`. Whether or not that
// succeeds, the caller then keeps one of the two, and hands the other to the next function.
bool lv_instantiate_again(lv_terrain *terrain, const lv_scene *scene, lv_resolved_scene *last, lv_resolved_scene *next,
                          lv_error *err);
void lv_resolved_scene_retire(lv_resolved_scene *retired, lv_resolved_scene *kept);

// From the position that a scene gives a thing to the thing's own origin. It is zero unless its model is far from the
// origin of its file, as one in map coordinates is.
lv_vec3 lv_resolved_scene_shift(const lv_resolved_scene *resolved, const lv_instance *instance);

// The thing's frame without that shift, as the scene gives it. Its footprint and cellar are measured in this.
lv_transform lv_resolved_scene_written_transform(const lv_resolved_scene *resolved, const lv_instance *instance);

void lv_resolved_scene_free(lv_resolved_scene *resolved);
