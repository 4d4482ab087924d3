// Asking a world for its ground.
#include "terrain/ray.h"
#include "world/world_private.h"

const lv_pyramid *lv_world_pyramid(lv_world *world) {
    lv_mutex_lock(world->lock);
    if (!world->pyramid)
        world->pyramid = lv_pyramid_build(&world->source->land);
    const lv_pyramid *pyramid = world->pyramid;
    lv_mutex_unlock(world->lock);
    return pyramid;
}

bool lv_world_is_cut(const lv_world *world, lv_vec2 on_land) {
    return lv_clearings_hold(&world->furnishings.cut_ground, on_land);
}

static bool is_in_cut(void *world, lv_vec3 on_land) {
    return lv_world_is_cut(*(const lv_world **)world, lv_vec3_xy(on_land));
}

// Down the line, through any cuts, to the first ground.
static bool ground_when_tilted(const lv_world *world, lv_vec3 start, bool with_cuts, lv_ground *ground) {
    const lv_ray down = {start, lv_vec3_scale(lv_frame_vertical(world->placement), -1), -INFINITY, INFINITY};
    lv_land_hit hit;
    if (!lv_land_ray(world->pyramid, &down, (lv_land_gaps){with_cuts ? is_in_cut : NULL, &world}, &hit))
        return false;
    *ground = (lv_ground){-hit.distance, hit.normal};
    return true;
}

static bool find_ground(const lv_world *world, lv_vec2 point, bool with_cuts, lv_ground *ground) {
    const lv_frame placement = world->placement;
    const lv_vec3 start = lv_frame_local(placement, (lv_vec3){point.x, point.y, placement.origin.z});
    if (!(lv_quat_is_level(placement.rotation) ? lv_sample_land(&world->source->land, lv_vec3_xy(start), ground) &&
                                                     !(with_cuts && lv_world_is_cut(world, lv_vec3_xy(start)))
                                               : ground_when_tilted(world, start, with_cuts, ground)))
        return false;
    *ground = (lv_ground){placement.origin.z + ground->z, lv_quat_rotate(placement.rotation, ground->normal)};
    return true;
}

bool lv_world_ground(const lv_world *world, lv_vec2 point, lv_ground *ground) {
    return world->is_as_its_land ? lv_sample_land(&world->source->land, point, ground)
                                 : find_ground(world, point, true, ground);
}

void lv_world_heights(const lv_world *world, const lv_vec2 *points, size_t count, double *heights) {
    if (world->is_as_its_land)
        lv_sample_heights(&world->source->land, points, count, heights);
    for (size_t i = 0; !world->is_as_its_land && i < count; i++)
        heights[i] = lv_world_height_or(world, points[i], NAN);
}

double lv_world_uncut_height_or(const lv_world *world, lv_vec2 point, double otherwise) {
    lv_ground ground;
    return find_ground(world, point, false, &ground) ? ground.z : otherwise;
}

double lv_world_height_or(const lv_world *world, lv_vec2 point, double otherwise) {
    if (world->is_as_its_land)
        return lv_sample_height_or(&world->source->land, point, otherwise);
    lv_ground ground;
    return find_ground(world, point, true, &ground) ? ground.z : otherwise;
}

double lv_world_land_height_or(const lv_world *world, lv_vec2 point, double otherwise) {
    return lv_sample_height_or(&world->source->land, point, otherwise);
}

void lv_world_height_extremes(const lv_world *world, double *lowest, double *highest) {
    world->source->ops->height_extremes(world->source, lowest, highest);
}

void lv_world_ground_codes(const lv_world *world, int bx, int by, uint32_t codes[LV_BLOCK_CELLS]) {
    world->source->ops->ground_codes(world->source, bx, by, codes);
}

lv_ground_mix lv_world_ground_mix(const lv_world *world, uint32_t code) {
    return world->source->ops->ground_mix(world->source, code);
}

void lv_world_cover(const lv_world *world, const lv_patch *patch, lv_cover *cover) {
    *cover = (lv_cover){0};
    if (world->source->ops->cover)
        world->source->ops->cover(world->source, patch, cover);
}
