// Where to look at a finding from: a ring of eyes is tried, for the one that sees most of it in the best light.
#include "physics/raycast.h"
#include "tools/audit/findings.h"
#include "world/placement.h"
#include "world/places.h"

enum { HEADINGS = 16 };

#define MARGIN 1.5      // the picture's height, in diameters of what it shows
#define OVER_CELLAR 1.6 // times that, so that its building shows too
#define MIN_RADIUS 1.2  // metres
#define HEADROOM 0.3    // metres that an eye keeps over the ground and the sea

// Degrees, lowest first. A gap shows only from near its own level.
static const double PITCHES[] = {-5, -18, -35, -60, -85};

typedef struct search {
    const lv_finding *finding;
    lv_collision_world collision;
    lv_transform transform; // the finding's, in the world
    lv_sphere subject;      // likewise
    lv_vec3 sun;
} search;

// Something is in the way if it is met outside the finding's own box, and before the target.
static bool sees(search *s, lv_vec3 eye, lv_vec3 target) {
    const lv_hit hit = lv_raycast(&s->collision, eye, lv_vec3_sub(target, eye), LV_ALL_KINDS);
    return hit.kind == LV_KIND_SKY || hit.distance > 0.99 * lv_vec3_distance(eye, target) ||
           lv_aabb_distance(s->finding->box, lv_transform_to_local(s->transform, hit.point)) < 0.02 * s->subject.radius;
}

// The share that is in sight of the ends of the rule, the box's middle and its corners.
static double fraction_seen(search *s, lv_vec3 eye) {
    const lv_finding *f = s->finding;
    const lv_world *world = s->collision.world;
    const lv_vec3 middle = lv_aabb_centre(f->box);
    int seen = sees(s, eye, lv_world_from_terrain(world, f->from)) + sees(s, eye, lv_world_from_terrain(world, f->to)) +
               2 * sees(s, eye, lv_transform_apply(s->transform, middle));
    for (int corner = 0; corner < 8; corner++)
        seen +=
            sees(s, eye, lv_transform_apply(s->transform, lv_vec3_lerp(middle, lv_aabb_corner(f->box, corner), 0.9)));
    return seen / 12.0;
}

static bool is_in_the_open(const lv_world *world, lv_vec3 eye) {
    const lv_terrain *terrain = lv_world_terrain(world);
    const lv_vec3 on_terrain = lv_world_to_terrain(world, eye);
    return on_terrain.z > lv_world_terrain_height_or(world, lv_vec3_xy(on_terrain), -INFINITY) + HEADROOM &&
           !(terrain->has_water && on_terrain.z < terrain->water_level + HEADROOM);
}

// From 0 to 1, for a broad side that is seen at an angle and has the sun on it.
static double charm(const search *s, lv_vec3 forward) {
    const lv_vec3 own = lv_quat_rotate(lv_quat_inverse(s->transform.rotation), forward);
    const double breadth = lv_aabb_half_extent(s->finding->box, (lv_vec3){own.y, -own.x, 0}) / s->subject.radius;
    return (lv_min(breadth, 1) + (1 - lv_vec3_dot(forward, s->sun)) / 2) / 2;
}

static lv_camera best_view(search *s, double fov) {
    const double wider = s->finding->type == LV_FINDING_FLOODED ? OVER_CELLAR : 1;
    const double distance = wider * MARGIN * s->subject.radius / tan(lv_radians(fov) / 2);
    const size_t first = s->finding->type == LV_FINDING_FLOATING ? 0 : s->finding->box.max.z == 0 ? 2 : 1;
    lv_camera best = {0};
    double best_rating = -INFINITY;
    for (size_t row = first; row < LV_COUNT(PITCHES); row++) {
        for (int turn = 0; turn < HEADINGS; turn++) {
            const double heading = 360.0 * turn / HEADINGS;
            const lv_vec3 forward = lv_vec3_direction(heading, PITCHES[row]);
            const lv_vec3 eye = lv_vec3_add_scaled(s->subject.centre, forward, -distance);
            double rating = 0.25 * charm(s, forward) - 0.15 * (double)row;
            if (rating + 1 <= best_rating)
                continue;
            rating += is_in_the_open(s->collision.world, eye) ? fraction_seen(s, eye) : -1;
            if (rating > best_rating)
                best = (lv_camera){eye, heading, PITCHES[row], fov};
            best_rating = lv_max(best_rating, rating);
        }
    }
    // What is buried very deep is looked at through the ground above it.
    if (!is_in_the_open(s->collision.world, best.eye))
        best.eye.z = lv_max(best.eye.z, lv_world_uncut_height_or(s->collision.world, lv_vec3_xy(best.eye), NAN) + 2);
    return best;
}

// From the corner of the room that is furthest off.
static lv_camera view_indoors(search *s, const lv_room *room, double fov) {
    const lv_vec3 feet = lv_room_standpoint(room), head = {feet.x, feet.y, feet.z + LV_EYE_HEIGHT};
    const lv_vec3 look = lv_world_to_terrain(s->collision.world, s->subject.centre);
    lv_vec3 eye = head;
    for (int corner = 0; corner < 4; corner++) {
        lv_vec3 tried = lv_vec3_lerp(
            head, lv_transform_apply(room->instance.transform, lv_aabb_corner(room->shape->bounds, corner)), 0.8);
        tried.z = head.z;
        if (lv_room_contains(room, tried) && lv_vec3_distance(tried, look) > lv_vec3_distance(eye, look))
            eye = tried;
    }
    return lv_camera_looking(lv_world_from_terrain(s->collision.world, eye), s->subject.centre, fov);
}

lv_camera lv_finding_camera(lv_world *world, const lv_finding *finding, double fov) {
    const lv_aabb box =
        lv_aabb_include(lv_aabb_include(finding->box, lv_transform_to_local(finding->transform, finding->from)),
                        lv_transform_to_local(finding->transform, finding->to));
    lv_daylight light;
    lv_world_daylight(world, LV_DEFAULT_TIME_OF_DAY, &light);
    search s = {finding, lv_collision_world_make(world, (lv_budget){0}),
                lv_transform_to_world(world, finding->transform), .sun = lv_vec3_normalise(light.sun)};
    s.subject =
        (lv_sphere){lv_transform_apply(s.transform, lv_aabb_centre(box)), lv_max(lv_aabb_radius(box), MIN_RADIUS)};
    const lv_room *room = finding->room ? lv_room_finder_room(&s.collision.finder, finding->room) : NULL;
    const lv_camera camera = room ? view_indoors(&s, room, fov) : best_view(&s, fov);
    lv_collision_world_free(&s.collision);
    return camera;
}
