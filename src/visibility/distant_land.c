#include "visibility/distant_land.h"

#include <stdlib.h>

#include "world/placement.h"

enum { MIN_WORLD_BLOCKS = 64 * 64 }; // a smaller world is read in a few milliseconds

// Metres.
#define NEAR_RANGE 600.0
#define MAX_EYE_HEIGHT 300.0 // from higher up, the near land would be a patch in an empty picture

bool lv_near_land_find(const lv_world *world, const lv_camera *camera, lv_block_range *blocks) {
    const lv_terrain *terrain = lv_world_terrain(world);
    const lv_grid *grid = lv_world_grid(world);
    if (!terrain->layer_set.type_count || camera->is_top ||
        lv_block_range_count(lv_grid_blocks(grid)) < MIN_WORLD_BLOCKS)
        return false;
    const lv_vec3 eye = lv_world_to_terrain(world, camera->eye);
    const lv_vec2 at = lv_vec3_xy(eye);
    if (!(eye.z - lv_world_terrain_height_or(world, at, NAN) < MAX_EYE_HEIGHT))
        return false;
    *blocks = lv_grid_blocks_under(grid, lv_rect_grow((lv_rect){at, at}, NEAR_RANGE));
    return true;
}

lv_quadtree *lv_near_land_make(const lv_world *world, lv_block_range blocks, lv_terrain_textures *textures,
                               lv_error *err) {
    lv_quadtree *tree = lv_terrain_textures_make_within(world, blocks, textures, err)
                            ? lv_quadtree_build_within(&lv_world_terrain(world)->heightfield, blocks, err)
                            : NULL;
    lv_tile_bounds all;
    if (tree && lv_quadtree_bounds(tree, lv_quadtree_root(tree), &all)) {
        textures->lowest = all.bounds.min.z;
        textures->highest = all.bounds.max.z;
    }
    return tree;
}

lv_distant_land *lv_distant_land_new(const lv_world *world, const lv_terrain_textures *first) {
    lv_distant_land *land = malloc(sizeof *land);
    if (!land)
        return NULL;
    *land = (lv_distant_land){world, .textures = {.types = first->types, .masks = first->masks}};
    land->textures.types.layers = land->textures.masks.layers = NULL;
    return land;
}

static void make_whole(void *context) {
    lv_distant_land *land = context;
    land->tree = lv_quadtree_build(&lv_world_terrain(land->world)->heightfield, &land->err);
    if (land->tree && !lv_terrain_textures_make_rest(land->world, &land->textures, &land->err)) {
        lv_quadtree_free(land->tree);
        land->tree = NULL;
    }
    land->is_done = true;
}

void lv_distant_land_start(lv_distant_land *land) {
    if (!land->thread && !land->is_done && !(land->thread = lv_thread_start(make_whole, land)))
        make_whole(land);
}

void lv_distant_land_finish(lv_distant_land *land) {
    lv_thread_join(land->thread);
    land->thread = NULL;
    if (!land->is_done)
        make_whole(land);
}

void lv_distant_land_free(lv_distant_land *land) {
    if (!land)
        return;
    lv_thread_join(land->thread);
    lv_quadtree_free(land->tree);
    lv_terrain_textures_free(&land->textures);
    free(land);
}
