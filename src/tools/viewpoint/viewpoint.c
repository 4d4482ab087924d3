#include "tools/viewpoint/viewpoint.h"

#include "physics/raycast.h"
#include "world/placement.h"
#include "world/places.h"

enum { HEADINGS = 16 };

#define MARGIN 1.5     // the image's height, in diameters of the subject
#define MIN_RADIUS 1.2 // metres
#define HEADROOM 0.3   // metres that the eye keeps above the ground and the sea

// Degrees, from the lowest eye to the highest. The first three are those of lv_lowest_view.
static const double PITCHES[] = {-5, -18, -35, -60, -85};

typedef struct view_search {
    const lv_view_target *target;
    lv_collision_world collision;
    lv_transform transform; // the target's, in world space
    lv_sphere subject;      // in world space
    lv_vec3 sun;
} view_search;

// The point is occluded if the ray hits something before it and outside the target's own box.
static bool is_visible(view_search *search, lv_vec3 eye, lv_vec3 point) {
    const lv_hit hit = lv_raycast(&search->collision, eye, lv_vec3_sub(point, eye), LV_ALL_KINDS);
    return hit.kind == LV_KIND_SKY || hit.distance > 0.99 * lv_vec3_distance(eye, point) ||
           lv_aabb_distance(search->target->box, lv_transform_to_local(search->transform, hit.point)) <
               0.02 * search->subject.radius;
}

// The visible fraction of a set of points: the target's two, and the centre and corners of the box.
static double visible_fraction(view_search *search, lv_vec3 eye) {
    const lv_view_target *target = search->target;
    const lv_world *world = search->collision.world;
    const lv_vec3 middle = lv_aabb_centre(target->box);
    int seen = is_visible(search, eye, lv_world_from_terrain(world, target->from)) +
               is_visible(search, eye, lv_world_from_terrain(world, target->to)) +
               2 * is_visible(search, eye, lv_transform_apply(search->transform, middle));
    for (int corner = 0; corner < 8; corner++)
        seen += is_visible(
            search, eye,
            lv_transform_apply(search->transform, lv_vec3_lerp(middle, lv_aabb_corner(target->box, corner), 0.9)));
    return seen / 12.0;
}

static bool is_above_ground_and_sea(const lv_world *world, lv_vec3 eye) {
    const lv_terrain *terrain = lv_world_terrain(world);
    const lv_vec3 on_terrain = lv_world_to_terrain(world, eye);
    return on_terrain.z > lv_world_terrain_height_or(world, lv_vec3_xy(on_terrain), -INFINITY) + HEADROOM &&
           !(terrain->has_water && on_terrain.z < terrain->water_level + HEADROOM);
}

// From 0 to 1. It is highest when a broad side of the box faces the camera and the sun is behind the camera.
static double composition_score(const view_search *search, lv_vec3 forward) {
    const lv_vec3 own = lv_quat_rotate(lv_quat_inverse(search->transform.rotation), forward);
    const double breadth =
        lv_aabb_half_extent(search->target->box, (lv_vec3){own.y, -own.x, 0}) / search->subject.radius;
    return (lv_min(breadth, 1) + (1 - lv_vec3_dot(forward, search->sun)) / 2) / 2;
}

static lv_camera best_view(view_search *search, double fov) {
    const double distance = search->target->margin * MARGIN * search->subject.radius / tan(lv_radians(fov) / 2);
    lv_camera best = {0};
    double best_score = -INFINITY;
    for (size_t row = search->target->lowest_view; row < LV_COUNT(PITCHES); row++) {
        for (int turn = 0; turn < HEADINGS; turn++) {
            const double heading = 360.0 * turn / HEADINGS;
            const lv_vec3 forward = lv_vec3_direction(heading, PITCHES[row]);
            const lv_vec3 eye = lv_vec3_add_scaled(search->subject.centre, forward, -distance);
            double score = 0.25 * composition_score(search, forward) - 0.15 * (double)row;
            if (score + 1 <= best_score)
                continue;
            score += is_above_ground_and_sea(search->collision.world, eye) ? visible_fraction(search, eye) : -1;
            if (score > best_score)
                best = (lv_camera){.eye = eye, .heading = heading, .pitch = PITCHES[row], .fov = fov};
            best_score = lv_max(best_score, score);
        }
    }
    // A deeply buried instance is viewed through the ground above it.
    if (!is_above_ground_and_sea(search->collision.world, best.eye))
        best.eye.z =
            lv_max(best.eye.z, lv_world_uncut_height_or(search->collision.world, lv_vec3_xy(best.eye), NAN) + 2);
    return best;
}

// Looks from the corner of the room that is furthest from the target.
static lv_camera view_indoors(view_search *search, const lv_room *room, double fov) {
    const lv_vec3 feet = lv_room_standpoint(room), head = {feet.x, feet.y, feet.z + LV_EYE_HEIGHT};
    const lv_vec3 point = lv_world_to_terrain(search->collision.world, search->subject.centre);
    lv_vec3 eye = head;
    for (int corner = 0; corner < 4; corner++) {
        lv_vec3 candidate = lv_vec3_lerp(
            head, lv_transform_apply(room->instance.transform, lv_aabb_corner(room->shape->bounds, corner)), 0.8);
        candidate.z = head.z;
        if (lv_room_contains(room, candidate) && lv_vec3_distance(candidate, point) > lv_vec3_distance(eye, point))
            eye = candidate;
    }
    return lv_camera_look_at(lv_world_from_terrain(search->collision.world, eye), search->subject.centre, fov);
}

lv_camera lv_target_camera(lv_world *world, const lv_view_target *target, double fov) {
    const lv_aabb box =
        lv_aabb_include(lv_aabb_include(target->box, lv_transform_to_local(target->transform, target->from)),
                        lv_transform_to_local(target->transform, target->to));
    lv_daylight light;
    lv_world_daylight(world, LV_DEFAULT_TIME_OF_DAY, &light);
    view_search search = {.target = target,
                          .collision = lv_collision_world_make(world, (lv_budget){0}),
                          .transform = lv_transform_to_world(world, target->transform),
                          .sun = lv_vec3_normalise(light.sun)};
    search.subject =
        (lv_sphere){lv_transform_apply(search.transform, lv_aabb_centre(box)), lv_max(lv_aabb_radius(box), MIN_RADIUS)};
    const lv_room *room = target->room ? lv_room_finder_room(&search.collision.finder, target->room) : NULL;
    const lv_camera camera = room ? view_indoors(&search, room, fov) : best_view(&search, fov);
    lv_collision_world_free(&search.collision);
    return camera;
}

static double width_of(const lv_room *room) {
    const lv_vec3 size = lv_vec3_sub(room->shape->bounds.max, room->shape->bounds.min);
    return lv_min(size.x, size.y);
}

// A door's own room is only as deep as the wall, so it is seen from the widest room next to that.
static uint32_t room_to_view_from(lv_world *world, uint32_t id) {
    const lv_block block = lv_world_block_of_room(world, id);
    lv_room_finder finder = lv_room_finder_make(world, (lv_budget){0});
    const lv_interior *interior = lv_room_finder_interior(&finder, block.bx, block.by);
    const lv_room *own = lv_interior_room(interior, id), *best = own;
    for (size_t i = 0; own && width_of(own) < MIN_RADIUS && i < own->portal_count; i++)
        if (own->portals[i].beyond != LV_NO_ROOM && width_of(&interior->rooms[own->portals[i].beyond]) > width_of(best))
            best = &interior->rooms[own->portals[i].beyond];
    id = best ? best->id : id;
    lv_room_finder_free(&finder);
    return id;
}

lv_camera lv_instance_camera(lv_world *world, const lv_instance *instance, double fov, uint32_t *room) {
    *room =
        instance->room && instance->kind != LV_KIND_ROOM ? room_to_view_from(world, instance->room) : instance->room;
    lv_aabb bounds;
    const bool has_bounds =
        lv_assets_model_bounds(lv_world_assets(world), instance->model, &bounds) && !lv_aabb_is_empty(bounds);
    const lv_view_target target = {.transform = instance->transform,
                                   .box = has_bounds ? lv_aabb_transform(bounds, LV_IDENTITY, instance->scale)
                                                     : (lv_aabb){{0}},
                                   .from = instance->transform.origin,
                                   .to = instance->transform.origin,
                                   .room = *room,
                                   .lowest_view = LV_FROM_LOW,
                                   .margin = 1};
    return lv_target_camera(world, &target, fov);
}
