// Chooses a camera for a finding. It tries rings of eye positions, and keeps the one that sees most of the finding in
// the best light.
#include "physics/raycast.h"
#include "tools/audit/findings.h"
#include "world/placement.h"
#include "world/places.h"

enum { HEADINGS = 16 };

#define MARGIN 1.5        // the image's height, in diameters of the subject
#define CELLAR_MARGIN 1.6 // multiplies the margin for a cellar, so that its building shows too
#define MIN_RADIUS 1.2    // metres
#define HEADROOM 0.3      // metres that the eye keeps above the ground and the sea

// Degrees, from the lowest eye to the highest. A gap is visible only from near its own level.
static const double PITCHES[] = {-5, -18, -35, -60, -85};

typedef struct view_search {
    const lv_finding *finding;
    lv_collision_world collision;
    lv_transform transform; // the finding's, in world space
    lv_sphere subject;      // in world space
    lv_vec3 sun;
} view_search;

// The target is occluded if the ray hits something before it and outside the finding's own box.
static bool is_visible(view_search *search, lv_vec3 eye, lv_vec3 target) {
    const lv_hit hit = lv_raycast(&search->collision, eye, lv_vec3_sub(target, eye), LV_ALL_KINDS);
    return hit.kind == LV_KIND_SKY || hit.distance > 0.99 * lv_vec3_distance(eye, target) ||
           lv_aabb_distance(search->finding->box, lv_transform_to_local(search->transform, hit.point)) <
               0.02 * search->subject.radius;
}

// The visible fraction of a set of points: the ends of the measurement, and the centre and corners of the box.
static double visible_fraction(view_search *search, lv_vec3 eye) {
    const lv_finding *finding = search->finding;
    const lv_world *world = search->collision.world;
    const lv_vec3 middle = lv_aabb_centre(finding->box);
    int seen = is_visible(search, eye, lv_world_from_terrain(world, finding->from)) +
               is_visible(search, eye, lv_world_from_terrain(world, finding->to)) +
               2 * is_visible(search, eye, lv_transform_apply(search->transform, middle));
    for (int corner = 0; corner < 8; corner++)
        seen += is_visible(
            search, eye,
            lv_transform_apply(search->transform, lv_vec3_lerp(middle, lv_aabb_corner(finding->box, corner), 0.9)));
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
        lv_aabb_half_extent(search->finding->box, (lv_vec3){own.y, -own.x, 0}) / search->subject.radius;
    return (lv_min(breadth, 1) + (1 - lv_vec3_dot(forward, search->sun)) / 2) / 2;
}

static lv_camera best_view(view_search *search, double fov) {
    const double wider = search->finding->type == LV_FINDING_FLOODED ? CELLAR_MARGIN : 1;
    const double distance = wider * MARGIN * search->subject.radius / tan(lv_radians(fov) / 2);
    const size_t first = search->finding->type == LV_FINDING_FLOATING ? 0 : search->finding->box.max.z == 0 ? 2 : 1;
    lv_camera best = {0};
    double best_score = -INFINITY;
    for (size_t row = first; row < LV_COUNT(PITCHES); row++) {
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

// Looks from the corner of the room that is furthest from the finding.
static lv_camera view_indoors(view_search *search, const lv_room *room, double fov) {
    const lv_vec3 feet = lv_room_standpoint(room), head = {feet.x, feet.y, feet.z + LV_EYE_HEIGHT};
    const lv_vec3 target = lv_world_to_terrain(search->collision.world, search->subject.centre);
    lv_vec3 eye = head;
    for (int corner = 0; corner < 4; corner++) {
        lv_vec3 candidate = lv_vec3_lerp(
            head, lv_transform_apply(room->instance.transform, lv_aabb_corner(room->shape->bounds, corner)), 0.8);
        candidate.z = head.z;
        if (lv_room_contains(room, candidate) && lv_vec3_distance(candidate, target) > lv_vec3_distance(eye, target))
            eye = candidate;
    }
    return lv_camera_look_at(lv_world_from_terrain(search->collision.world, eye), search->subject.centre, fov);
}

lv_camera lv_finding_camera(lv_world *world, const lv_finding *finding, double fov) {
    const lv_aabb box =
        lv_aabb_include(lv_aabb_include(finding->box, lv_transform_to_local(finding->transform, finding->from)),
                        lv_transform_to_local(finding->transform, finding->to));
    lv_daylight light;
    lv_world_daylight(world, LV_DEFAULT_TIME_OF_DAY, &light);
    view_search search = {.finding = finding,
                          .collision = lv_collision_world_make(world, (lv_budget){0}),
                          .transform = lv_transform_to_world(world, finding->transform),
                          .sun = lv_vec3_normalise(light.sun)};
    search.subject =
        (lv_sphere){lv_transform_apply(search.transform, lv_aabb_centre(box)), lv_max(lv_aabb_radius(box), MIN_RADIUS)};
    const lv_room *room = finding->room ? lv_room_finder_room(&search.collision.finder, finding->room) : NULL;
    const lv_camera camera = room ? view_indoors(&search, room, fov) : best_view(&search, fov);
    lv_collision_world_free(&search.collision);
    return camera;
}
