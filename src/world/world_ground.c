// Ground queries on a world.
#include <stdlib.h>

#include "terrain/pager.h"
#include "terrain/ray.h"
#include "world/world_private.h"

const lv_minmax_tree *lv_world_minmax_tree(const lv_world *world) {
    lv_world_lazy *lazy = world->lazy;
    lv_mutex_lock(lazy->tree_lock);
    if (!lazy->minmax_tree)
        lazy->minmax_tree = lv_minmax_tree_build(&world->terrain->heightfield);
    const lv_minmax_tree *tree = lazy->minmax_tree;
    lv_mutex_unlock(lazy->tree_lock);
    return tree;
}

bool lv_world_check_reads(const lv_world *world, lv_error *err) {
    return lv_heightfield_check(&world->terrain->heightfield, 0, err);
}

const lv_heightfield *lv_world_unshaped(const lv_world *world) {
    return &world->ground.land;
}

bool lv_world_is_shaped_in(const lv_world *world, lv_rect rect) {
    return lv_shaping_hash(&world->ground.shaping, rect) != 0;
}

bool lv_world_is_cut(const lv_world *world, lv_vec2 on_terrain) {
    return lv_exclusion_zones_contain(&world->contents.cutout_zones, on_terrain);
}

static bool is_in_cutout(void *world, lv_vec3 on_terrain) {
    return lv_world_is_cut(*(const lv_world **)world, lv_vec3_xy(on_terrain));
}

// For tilted terrain: casts a ray down the world's vertical to the first ground, which may lie beyond a cutout.
static bool raycast_ground(const lv_world *world, lv_vec3 start, bool with_cutouts, lv_ground *ground) {
    const lv_ray down = {start, lv_vec3_scale(lv_transform_vertical(world->placement), -1), -INFINITY, INFINITY};
    lv_heightfield_hit hit;
    if (!lv_heightfield_raycast(world->lazy->minmax_tree, &down,
                                (lv_heightfield_holes){with_cutouts ? is_in_cutout : NULL, &world}, &hit))
        return false;
    *ground = (lv_ground){-hit.distance, hit.normal};
    return true;
}

static bool find_ground(const lv_world *world, lv_vec2 point, bool with_cutouts, lv_ground *ground) {
    const lv_transform placement = world->placement;
    const lv_vec3 start = lv_transform_to_local(placement, (lv_vec3){point.x, point.y, placement.origin.z});
    if (!(lv_quat_is_level(placement.rotation)
              ? lv_sample_heightfield(&world->terrain->heightfield, lv_vec3_xy(start), ground) &&
                    !(with_cutouts && lv_world_is_cut(world, lv_vec3_xy(start)))
              : raycast_ground(world, start, with_cutouts, ground)))
        return false;
    *ground = (lv_ground){placement.origin.z + ground->z, lv_quat_rotate(placement.rotation, ground->normal)};
    return true;
}

bool lv_world_ground(const lv_world *world, lv_vec2 point, lv_ground *ground) {
    return world->samples_directly ? lv_sample_heightfield(&world->terrain->heightfield, point, ground)
                                   : find_ground(world, point, true, ground);
}

void lv_world_heights(const lv_world *world, const lv_vec2 *points, size_t count, double *heights) {
    if (world->samples_directly) {
        lv_sample_heights(&world->terrain->heightfield, points, count, heights);
        return;
    }
    size_t *order = lv_page_order(&world->terrain->heightfield, points, count);
    for (size_t n = 0; n < count; n++) {
        const size_t i = order ? order[n] : n;
        heights[i] = lv_world_height_or(world, points[i], NAN);
    }
    free(order);
}

double lv_world_uncut_height_or(const lv_world *world, lv_vec2 point, double otherwise) {
    lv_ground ground;
    return find_ground(world, point, false, &ground) ? ground.z : otherwise;
}

double lv_world_height_or(const lv_world *world, lv_vec2 point, double otherwise) {
    if (world->samples_directly)
        return lv_sample_height_or(&world->terrain->heightfield, point, otherwise);
    lv_ground ground;
    return find_ground(world, point, true, &ground) ? ground.z : otherwise;
}

double lv_world_terrain_height_or(const lv_world *world, lv_vec2 point, double otherwise) {
    return lv_sample_height_or(&world->terrain->heightfield, point, otherwise);
}

void lv_world_height_range(const lv_world *world, double *lowest, double *highest) {
    world->terrain->ops->height_range(world->terrain, lowest, highest);
    if (world->ground.shaping.blocks.count) {
        *lowest = lv_min(*lowest, world->ground.shaping.lowest);
        *highest = lv_max(*highest, world->ground.shaping.highest);
    }
}

void lv_world_layer_codes(const lv_world *world, int bx, int by, uint32_t codes[LV_BLOCK_CELLS]) {
    world->terrain->ops->layer_codes(world->terrain, bx, by, codes);
}

lv_layer_stack lv_world_layer_stack(const lv_world *world, uint32_t code) {
    return world->terrain->ops->layer_stack(world->terrain, code);
}

void lv_world_cover(const lv_world *world, const lv_patch *patch, lv_cover *cover) {
    *cover = (lv_cover){0};
    for (size_t i = 0; i < world->layer_count; i++)
        if (world->layers[i]->ops->cover)
            world->layers[i]->ops->cover(world->layers[i], patch, cover);
}
