#include "editor/drag.h"

#include "physics/raycast.h"
#include "terrain/ray.h"
#include "world/placement.h"

#define STEPS_PER_METRE 1000.0
#define MAX_OFFSET 30.0        // metres; a hit further than this from the grab point is not used for calibration
#define MAX_STEP_UP 1.5        // metres that the floor may rise under a dragged object
#define SURFACE_CLEARANCE 0.05 // metres
#define ON_GROUND 1e-6         // metres
#define STEP_GROWTH 1.1

double lv_round_position(double metres) {
    return round(metres * STEPS_PER_METRE) / STEPS_PER_METRE + 0.0; // adding zero turns -0 into 0
}

double lv_nearest_ground_height(const lv_heightfield *ground, lv_vec2 point) {
    return lv_sample_height_or(ground, lv_rect_nearest(lv_grid_rect(&ground->grid), point), NAN);
}

lv_vec3 lv_point_on_ground(const lv_world *world, lv_vec2 point) {
    const double z = lv_nearest_ground_height(&lv_world_terrain(world)->heightfield, point);
    return (lv_vec3){point.x, point.y, isnan(z) ? 0 : z};
}

static double clearance_at(const lv_heightfield *ground, const lv_ray *ray, double distance) {
    const lv_vec3 point = lv_ray_at(ray, distance);
    return point.z - lv_nearest_ground_height(ground, lv_vec3_xy(point));
}

// Only the shaped ground has a min-max tree. The land is never far from it, so it is searched for along the ray from
// there, in growing steps and then by bisection. Returns NaN if it is not found.
static double follow_to_land(const lv_heightfield *land, const lv_ray *ray, double from) {
    enum { MAX_STEPS = 200, BISECTIONS = 48 };
    const double clearance = clearance_at(land, ray, from);
    if (!(fabs(clearance) > ON_GROUND))
        return from;
    double step = copysign(lv_min(land->grid.cell.x, land->grid.cell.y) / 2, clearance), to = from + step;
    for (int i = 0; !(clearance * clearance_at(land, ray, to) <= 0); i++) {
        if (i == MAX_STEPS || to < 0)
            return NAN;
        from = to;
        step *= STEP_GROWTH;
        to += step;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (from + to) / 2;
        *(clearance * clearance_at(land, ray, middle) > 0 ? &from : &to) = middle;
    }
    return to;
}

bool lv_ground_under_ray(lv_world *world, const lv_heightfield *ground, lv_ray ray, double lift, lv_vec2 *point) {
    const lv_minmax_tree *minmax_tree = lv_world_minmax_tree(world);
    lv_heightfield_hit hit;
    ray.origin.z -= lift;
    if (!minmax_tree || !lv_heightfield_raycast(minmax_tree, &ray, (lv_heightfield_holes){0}, &hit))
        return false;
    const double distance =
        ground == lv_world_unshaped(world) ? follow_to_land(ground, &ray, hit.distance) : hit.distance;
    *point = lv_vec3_xy(distance == hit.distance ? hit.point : lv_ray_at(&ray, distance));
    return !isnan(distance);
}

// Sets `lift` and `offset` so that the first ray leaves the object where it is. An eye below the grab point would be
// under the raised ground, so it uses the true ground.
static void calibrate(lv_drag *drag, lv_world *world, lv_ray first) {
    const lv_vec2 grabbed = lv_vec3_xy(drag->point);
    const double height = drag->point.z - lv_nearest_ground_height(drag->ground, grabbed);
    const lv_ray to_point = {first.origin, lv_vec3_normalise(lv_vec3_sub(drag->point, first.origin)), 0, INFINITY};
    const bool is_above = first.origin.z > drag->point.z &&
                          first.origin.z - height > lv_nearest_ground_height(drag->ground, lv_vec3_xy(first.origin));
    drag->lift = is_above ? height : 0;
    lv_vec2 landing;
    if (!lv_ground_under_ray(world, drag->ground, to_point, drag->lift, &landing) ||
        lv_vec2_distance(landing, grabbed) > MAX_OFFSET)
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
    *floor = (lv_site){{point.x, point.y, lv_round_position(point.z - hit.distance)}, hit.instance.room};
    return hit.kind != LV_KIND_SKY;
}

static bool move_indoors(lv_collision_world *collision, lv_site *site, lv_vec2 to) {
    lv_site from, floor;
    const lv_vec3 just_above = lv_vec3_add(site->position, (lv_vec3){0, 0, SURFACE_CLEARANCE});
    const double base = find_floor(collision, just_above, site->room, &from) ? from.position.z : site->position.z;
    if (!find_floor(collision, (lv_vec3){lv_round_position(to.x), lv_round_position(to.y), base + MAX_STEP_UP},
                    site->room, &floor))
        return false;
    floor.position.z = lv_round_position(floor.position.z + site->position.z - base);
    *site = floor;
    return true;
}

bool lv_site_move(lv_collision_world *collision, const lv_heightfield *ground, lv_site *site, lv_vec2 to) {
    lv_vec3 *position = &site->position;
    if (lv_round_position(to.x) == lv_round_position(position->x) &&
        lv_round_position(to.y) == lv_round_position(position->y))
        return true;
    if (site->room)
        return move_indoors(collision, site, to);
    to = lv_rect_nearest(lv_grid_rect(&ground->grid), (lv_vec2){lv_round_position(to.x), lv_round_position(to.y)});
    const double height = lv_nearest_ground_height(ground, to),
                 rise = height - lv_nearest_ground_height(ground, lv_vec3_xy(*position));
    if (isnan(height))
        return false;
    *position = (lv_vec3){to.x, to.y, rise == 0 ? position->z : lv_round_position(position->z + rise)};
    return true;
}

// Indoors, the ray is intersected with the horizontal plane through the grab point.
bool lv_drag_follow(lv_drag *drag, lv_collision_world *collision, lv_ray ray, lv_site *site) {
    *site = drag->start;
    if (site->room) {
        const double distance = (drag->point.z - ray.origin.z) / ray.direction.z;
        const lv_vec3 shift = lv_vec3_sub(lv_ray_at(&ray, distance), drag->point);
        return distance > 0 && distance < LV_MAX_COORDINATE &&
               lv_site_move(collision, drag->ground, site, lv_vec3_xy(lv_vec3_add(site->position, shift)));
    }
    if (!drag->is_calibrated)
        calibrate(drag, collision->world, ray);
    lv_vec2 landing;
    return lv_ground_under_ray(collision->world, drag->ground, ray, drag->lift, &landing) &&
           lv_site_move(collision, drag->ground, site, lv_vec2_add(landing, drag->offset));
}

bool lv_site_under(lv_collision_world *collision, const lv_pick *pick, lv_site *site) {
    const lv_vec3 point = lv_world_to_terrain(
        collision->world, lv_vec3_add_scaled(pick->point, pick->normal, pick->instance.room ? SURFACE_CLEARANCE : 0));
    if (pick->instance.room)
        return find_floor(collision, (lv_vec3){lv_round_position(point.x), lv_round_position(point.y), point.z},
                          pick->instance.room, site);
    *site = (lv_site){{NAN, NAN, NAN}};
    return !isnan(lv_world_terrain_height_or(collision->world, lv_vec3_xy(point), NAN)) &&
           lv_site_move(collision, lv_world_unshaped(collision->world), site, lv_vec3_xy(point));
}
