#include "editor/drag.h"

#include "physics/raycast.h"
#include "terrain/ray.h"
#include "world/placement.h"

#define STEPS_A_METRE 1000.0 // so that the file gets short numbers
#define WIDEST_OFFSET 30.0   // metres. A sight that lands further from the point that is held is no guide to it
#define HIGHEST_STEP 1.5     // metres that a floor may rise under a thing that is carried
#define OFF_THE_WALL 0.05    // metres

static double rounded(double metres) {
    return round(metres * STEPS_A_METRE) / STEPS_A_METRE + 0.0;
}

double lv_ground_nearest(const lv_world *world, lv_vec2 point) {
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
    const double height = grip->point.z - lv_ground_nearest(world, held);
    const lv_ray to_point = {first.origin, lv_vec3_unit(lv_vec3_sub(grip->point, first.origin)), 0, INFINITY};
    const bool is_above =
        first.origin.z > grip->point.z && first.origin.z - height > lv_ground_nearest(world, lv_vec3_xy(first.origin));
    grip->lift = is_above ? height : 0;
    lv_vec2 landing;
    if (!meet_ground(world, to_point, grip->lift, &landing) || lv_vec2_distance(landing, held) > WIDEST_OFFSET)
        landing = held;
    grip->offset = lv_vec2_sub(lv_vec3_xy(grip->start.position), landing);
    grip->is_fitted = true;
}

// From a point that has come there from `room`. Outside a building's door that is the ground.
static bool find_floor(lv_solids *solids, lv_vec3 point, uint32_t room, lv_site *floor) {
    const lv_whereabouts where = lv_room_finder_locate(&solids->finder, point, (lv_whereabouts){LV_IN_ROOM, room});
    if (where.presence == LV_BETWEEN_ROOMS ||
        (!where.room && lv_room_finder_room(&solids->finder, room)->use != LV_ROOM_OF_BUILDING))
        return false;
    const lv_frame placement = lv_world_placement(solids->world);
    const lv_ray down = {lv_frame_apply(placement, point), lv_quat_rotate(placement.rotation, (lv_vec3){0, 0, -1}), 0,
                         INFINITY};
    const lv_hit hit =
        lv_raycast_seen(solids, down, LV_KINDS_OF(LV_KIND_ROOM) | LV_KINDS_OF(LV_KIND_TERRAIN), where, (lv_things){0});
    *floor = (lv_site){{point.x, point.y, rounded(point.z - hit.distance)}, hit.room};
    return hit.kind != LV_KIND_SKY;
}

static bool carry_indoors(lv_solids *solids, lv_site *site, lv_vec2 to) {
    lv_site from, floor;
    const lv_vec3 ankle = lv_vec3_add(site->position, (lv_vec3){0, 0, OFF_THE_WALL});
    const double base = find_floor(solids, ankle, site->room, &from) ? from.position.z : site->position.z;
    if (!find_floor(solids, (lv_vec3){rounded(to.x), rounded(to.y), base + HIGHEST_STEP}, site->room, &floor))
        return false;
    floor.position.z = rounded(floor.position.z + site->position.z - base);
    *site = floor;
    return true;
}

bool lv_carry(lv_solids *solids, lv_site *site, lv_vec2 to) {
    const lv_world *world = solids->world;
    lv_vec3 *position = &site->position;
    if (rounded(to.x) == rounded(position->x) && rounded(to.y) == rounded(position->y))
        return true;
    if (site->room)
        return carry_indoors(solids, site, to);
    to = lv_rect_nearest(lv_grid_rect(&lv_world_source(world)->land.grid), (lv_vec2){rounded(to.x), rounded(to.y)});
    const double ground = lv_ground_nearest(world, to), rise = ground - lv_ground_nearest(world, lv_vec3_xy(*position));
    if (isnan(ground))
        return false;
    *position = (lv_vec3){to.x, to.y, rise == 0 ? position->z : rounded(position->z + rise)};
    return true;
}

// Indoors a sight is met at the height where the thing is held.
bool lv_grip_follow(lv_grip *grip, lv_solids *solids, lv_ray sight, lv_site *site) {
    *site = grip->start;
    if (site->room) {
        const double distance = (grip->point.z - sight.origin.z) / sight.direction.z;
        const lv_vec3 shift = lv_vec3_sub(lv_ray_at(&sight, distance), grip->point);
        return distance > 0 && distance < LV_FURTHEST &&
               lv_carry(solids, site, lv_vec3_xy(lv_vec3_add(site->position, shift)));
    }
    if (!grip->is_fitted)
        fit(grip, solids->world, sight);
    lv_vec2 landing;
    return meet_ground(solids->world, sight, grip->lift, &landing) &&
           lv_carry(solids, site, lv_vec2_add(landing, grip->offset));
}

bool lv_site_under(lv_solids *solids, const lv_pick *pick, lv_site *site) {
    const lv_vec3 point =
        lv_world_to_land(solids->world, lv_vec3_along(pick->point, pick->normal, pick->room ? OFF_THE_WALL : 0));
    if (pick->room)
        return find_floor(solids, (lv_vec3){rounded(point.x), rounded(point.y), point.z}, pick->room, site);
    *site = (lv_site){{NAN, NAN, NAN}};
    return !isnan(lv_world_land_height_or(solids->world, lv_vec3_xy(point), NAN)) &&
           lv_carry(solids, site, lv_vec3_xy(point));
}
