#include "viewer/editor/grip.h"

#include "terrain/ray.h"

#define STEPS_A_METRE 1000.0 // so that the file gets short numbers
#define WIDEST_OFFSET 30.0   // metres. A sight that lands further from the point that is held is no guide to it

static double rounded(double metres) {
    return round(metres * STEPS_A_METRE) / STEPS_A_METRE + 0.0;
}

static double ground_nearest(const lv_world *world, lv_vec2 point) {
    return lv_world_land_height_or(world, lv_rect_nearest(lv_grid_rect(&lv_world_source(world)->land.grid), point),
                                   NAN);
}

static bool meet_ground(lv_world *world, lv_ray sight, double lift, lv_vec2 *point) {
    const lv_pyramid *pyramid = lv_world_pyramid(world);
    lv_land_hit hit;
    sight.origin.z -= lift;
    if (!pyramid || !lv_land_ray(pyramid, &sight, (lv_land_gaps){0}, &hit))
        return false;
    *point = lv_vec3_xy(hit.point);
    return true;
}

// An eye that is lower than the point would be under the raised ground, and goes by the true one.
static void fit(lv_grip *grip, lv_world *world, lv_ray first) {
    const lv_vec2 held = lv_vec3_xy(grip->point);
    const double height = grip->point.z - ground_nearest(world, held);
    const lv_ray to_point = {first.origin, lv_vec3_unit(lv_vec3_sub(grip->point, first.origin)), 0, INFINITY};
    const bool is_above =
        first.origin.z > grip->point.z && first.origin.z - height > ground_nearest(world, lv_vec3_xy(first.origin));
    grip->lift = is_above ? height : 0;
    lv_vec2 landing;
    if (!meet_ground(world, to_point, grip->lift, &landing) || lv_vec2_distance(landing, held) > WIDEST_OFFSET)
        landing = held;
    grip->offset = lv_vec2_sub(lv_vec3_xy(grip->start), landing);
    grip->is_fitted = true;
}

bool lv_grip_follow(lv_grip *grip, lv_world *world, lv_ray sight, lv_vec3 *position) {
    if (!grip->is_fitted)
        fit(grip, world, sight);
    lv_vec2 landing;
    *position = grip->start;
    return meet_ground(world, sight, grip->lift, &landing) &&
           lv_carry(world, position, lv_vec2_add(landing, grip->offset));
}

bool lv_carry(const lv_world *world, lv_vec3 *position, lv_vec2 to) {
    to = lv_rect_nearest(lv_grid_rect(&lv_world_source(world)->land.grid), (lv_vec2){rounded(to.x), rounded(to.y)});
    const double ground = ground_nearest(world, to), rise = ground - ground_nearest(world, lv_vec3_xy(*position));
    if (isnan(ground))
        return false;
    if (to.x != rounded(position->x) || to.y != rounded(position->y))
        *position = (lv_vec3){to.x, to.y, rise == 0 ? position->z : rounded(position->z + rise)};
    return true;
}
