// What an open world holds. Only the files of world/ see this; all other code goes through world.h.
#pragma once

#include "os/thread.h"
#include "world/world.h"

// What a world computes when it is first asked. It changes no answer, so a const world may fill it in.
typedef struct lv_world_lazy {
    lv_mutex *tree_lock, *rooms_lock;
    lv_minmax_tree *minmax_tree; // on tilted terrain, built when the world is made
    bool has_room_index;
    lv_room_index room_index;
} lv_world_lazy;

struct lv_world {
    lv_terrain *terrain;
    lv_assets *assets;
    lv_transform placement;

    lv_content_layer *layers[LV_MAX_LAYERS]; // in the order that they were added
    size_t layer_count;

    // Gathered from the layers.
    size_t room_layer; // the index of the one that has rooms, or SIZE_MAX
    lv_kinds generated_kinds;
    lv_vec3 reach;
    lv_roads roads; // shallow copies
    lv_contents contents;
    bool is_plain; // neither moved nor cut, so a query can go straight to the sampler

    lv_world_lazy *lazy;
};
