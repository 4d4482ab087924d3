#include "editor/drag.h"

#include "physics/raycast.h"
#include "terrain/ray.h"
#include "world/placement.h"

#define STEPS_PER_METRE 1000.0 // positions are rounded, so that the file gets short numbers
#define MAX_OFFSET 30.0        // metres; a hit further than this from the grab point is not used for calibration
#define MAX_STEP_UP 1.5        // metres that the floor may rise under a dragged object
#define SURFACE_CLEARANCE 0.05 // metres

static double rounded(double metres) {
    return round(metres * STEPS_PER_METRE) / STEPS_PER_METRE + 0.0; // adding zero turns -0 into 0
}

double lv_nearest_ground_height(const lv_world *world, lv_vec2 point) {
    return lv_world_terrain_height_or(world, lv_rect_nearest(lv_grid_rect(lv_world_grid(world)), point), NAN);
}

static bool intersect_ground(lv_world *world, lv_ray ray, double lift, lv_vec2 *point) {
    const lv_minmax_tree *minmax_tree = lv_world_minmax_tree(world);
    lv_heightfield_hit hit;
    ray.origin.z -= lift;
    if (!minmax_tree || !lv_heightfield_raycast(minmax_tree, &ray, (lv_heightfield_holes){0}, &hit))
        return false;
    *point = lv_vec3_xy(hit.point);
    return true;
}

// Sets `lift` and `offset` so that the first ray leaves the object where it is. An eye below the grab point would be
// under the raised ground, so it uses the true ground.
static void calibrate(lv_drag *drag, lv_world *world, lv_ray first) {
    const lv_vec2 grabbed = lv_vec3_xy(drag->point);
    const double height = drag->point.z - lv_nearest_ground_height(world, grabbed);
    const lv_ray to_point = {first.origin, lv_vec3_normalise(lv_vec3_sub(drag->point, first.origin)), 0, INFINITY};
    const bool is_above = first.origin.z > drag->point.z &&
                          first.origin.z - height > lv_nearest_ground_height(world, lv_vec3_xy(first.origin));
    drag->lift = is_above ? height : 0;
    lv_vec2 landing;
    if (!intersect_ground(world, to_point, drag->lift, &landing) || lv_vec2_distance(landing, grabbed) > MAX_OFFSET)
        landing = grabbed;
    drag->offset = lv_vec2_sub(lv_vec3_xy(drag->start.position), landing);
    drag->is_calibrated = true;
}

// Finds the floor under a point that has moved there from `room`. Outside a building's door, the ground is the floor.
static bool find_floor(lv_collision_world *collision, lv_vec3 point, uint32_t room, lv_site *floor) {
    const lv_room_location where =
        lv_room_finder_locate(&collision->finder, point, (lv_room_location){LV_IN_ROOM, room});
    if (where.state == LV_BETWEEN_ROOMS ||
        (!where.room && lv_room_finder_room(&collision->finder, room)->use != LV_ROOM_OF_BUILDING))
        return false;
    const lv_transform placement = lv_world_placement(collision->world);
    const lv_ray down = {lv_transform_apply(placement, point), lv_quat_rotate(placement.rotation, (lv_vec3){0, 0, -1}),
                         0, INFINITY};
    const lv_hit hit = lv_raycast_visible(collision, down, LV_KINDS_OF(LV_KIND_ROOM) | LV_KINDS_OF(LV_KIND_TERRAIN),
                                          where, (lv_instances){0});
    *floor = (lv_site){{point.x, point.y, rounded(point.z - hit.distance)}, hit.instance.room};
    return hit.kind != LV_KIND_SKY;
}

static bool move_indoors(lv_collision_world *collision, lv_site *site, lv_vec2 to) {
    lv_site from, floor;
    const lv_vec3 just_above = lv_vec3_add(site->position, (lv_vec3){0, 0, SURFACE_CLEARANCE});
    const double base = find_floor(collision, just_above, site->room, &from) ? from.position.z : site->position.z;
    if (!find_floor(collision, (lv_vec3){rounded(to.x), rounded(to.y), base + MAX_STEP_UP}, site->room, &floor))
        return false;
    floor.position.z = rounded(floor.position.z + site->position.z - base);
    *site = floor;
    return true;
}

bool lv_site_move(lv_collision_world *collision, lv_site *site, lv_vec2 to) {
    const lv_world *world = collision->world;
    lv_vec3 *position = &site->position;
    if (rounded(to.x) == rounded(position->x) && rounded(to.y) == rounded(position->y))
        return true;
    if (site->room)
        return move_indoors(collision, site, to);
    to = lv_rect_nearest(lv_grid_rect(lv_world_grid(world)), (lv_vec2){rounded(to.x), rounded(to.y)});
    const double ground = lv_nearest_ground_height(world, to),
                 rise = ground - lv_nearest_ground_height(world, lv_vec3_xy(*position));
    if (isnan(ground))
        return false;
    *position = (lv_vec3){to.x, to.y, rise == 0 ? position->z : rounded(position->z + rise)};
    return true;
}

// Indoors, the ray is intersected with the horizontal plane through the grab point.
bool lv_drag_follow(lv_drag *drag, lv_collision_world *collision, lv_ray ray, lv_site *site) {
    *site = drag->start;
    if (site->room) {
        const double distance = (drag->point.z - ray.origin.z) / ray.direction.z;
        const lv_vec3 shift = lv_vec3_sub(lv_ray_at(&ray, distance), drag->point);
        return distance > 0 && distance < LV_MAX_COORDINATE &&
               lv_site_move(collision, site, lv_vec3_xy(lv_vec3_add(site->position, shift)));
    }
    if (!drag->is_calibrated)
        calibrate(drag, collision->world, ray);
    lv_vec2 landing;
    return intersect_ground(collision->world, ray, drag->lift, &landing) &&
           lv_site_move(collision, site, lv_vec2_add(landing, drag->offset));
}

bool lv_site_under(lv_collision_world *collision, const lv_pick *pick, lv_site *site) {
    const lv_vec3 point = lv_world_to_terrain(
        collision->world, lv_vec3_add_scaled(pick->point, pick->normal, pick->instance.room ? SURFACE_CLEARANCE : 0));
    if (pick->instance.room)
        return find_floor(collision, (lv_vec3){rounded(point.x), rounded(point.y), point.z}, pick->instance.room, site);
    *site = (lv_site){{NAN, NAN, NAN}};
    return !isnan(lv_world_terrain_height_or(collision->world, lv_vec3_xy(point), NAN)) &&
           lv_site_move(collision, site, lv_vec3_xy(point));
}
