// Lets a window open on a large dat world before all of it has been read. The first frames show only the landblocks
// around the camera. Meanwhile another thread reads the rest, and makes the quadtree and the maps of the whole.
#pragma once

#include <stdatomic.h>

#include "os/thread.h"
#include "terrain/quadtree.h"
#include "visibility/camera.h"
#include "visibility/terrain_textures.h"

// Returns true if it is worth starting with the land near this camera, and sets the landblocks to start with.
bool lv_near_land_find(const lv_world *world, const lv_camera *camera, lv_block_range *blocks);

// Returns their quadtree, or NULL on failure. The caller frees the textures even then.
lv_quadtree *lv_near_land_make(const lv_world *world, lv_block_range blocks, lv_terrain_textures *textures,
                               lv_error *err);

typedef struct lv_distant_land {
    const lv_world *world;
    lv_thread *thread;
    atomic_bool is_done;

    // The results, of the whole terrain. The tree is NULL on failure.
    lv_quadtree *tree;
    lv_terrain_textures textures;
    lv_error err;
} lv_distant_land;

// `first` is from lv_near_land_make. The work does not start yet. Returns NULL when memory ran out.
lv_distant_land *lv_distant_land_new(const lv_world *world, const lv_terrain_textures *first);

// Starts the work, unless it has started.
void lv_distant_land_start(lv_distant_land *land);

// Returns when the work is done. If it has not started, this thread does it.
void lv_distant_land_finish(lv_distant_land *land);

// Waits for work that has started. Accepts NULL.
void lv_distant_land_free(lv_distant_land *land);
