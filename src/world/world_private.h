// What an open world holds. Only world.c and the world_*.c beside it see this; all else goes through world.h.
#pragma once

#include "core/hashmap.h"
#include "os/thread.h"
#include "scene/object.h"
#include "world/instance_index.h"
#include "world/world.h"

// What a world works out when it is first asked, and keeps. It changes no answer, so a const world may add to it.
typedef struct lv_world_cache {
    lv_mutex *rooms_lock, *bounds_lock;
    bool has_rooms;
    lv_room_index rooms;
    lv_hashmap bounds; // lv_aabb by model id
} lv_world_cache;

struct lv_world {
    lv_terrain *terrain;
    lv_scene scene;
    lv_object_store store; // for the things that it has been given since it was opened
    lv_transform placement;
    bool is_as_its_terrain;      // neither moved nor cut, so that a query can go straight to the sampler
    lv_minmax_tree *minmax_tree; // made when it is first needed, which on tilted land is at once
    lv_resolved_scene resolved;
    lv_instance_index listed; // their things
    lv_mutex *lock;           // for the pyramid and the models
    lv_hashmap models;        // lv_model by id, but for those on the shelf
    lv_world_cache *cache;
};
