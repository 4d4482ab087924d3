// The members of lv_world. Only the files in world/ include this header; all other code uses world.h.
#pragma once

#include "os/thread.h"
#include "terrain/shaped_ground.h"
#include "world/contents_private.h"
#include "world/world.h"

// Data that is computed on first use. It changes no result, so it may be filled in through a const world.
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
    lv_shaped_ground ground; // the terrain's own heightfield, and how the contents shape it

    lv_content_layer *layers[LV_MAX_LAYERS]; // in the order that they were added
    size_t layer_count;

    // Gathered from the layers.
    size_t room_layer; // the index of the layer that has rooms, or SIZE_MAX
    size_t map_layer;  // the same for clusters and markings
    lv_kinds generated_kinds;
    lv_vec3 max_overhang;
    lv_roads roads; // shallow copies
    lv_contents contents;
    bool samples_directly; // there is no placement and no cutout, so queries go straight to the sampler

    lv_world_lazy *lazy;
};

// Returns true if a map layer that came after this one has a building, a road or water within `margin` of the point.
bool lv_world_is_mapped_over(const lv_world *world, size_t layer, lv_vec2 point, double margin);
