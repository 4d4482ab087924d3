// Joins the villages with roads, and gives each enough lanes to build along.
#include <stdlib.h>

#include "layers/procgen/settlement.h"
#include "math/random.h"
#include "os/thread.h"

#define LANE_STEP 16.0     // metres
#define MAX_LANE_GRADE 0.3 // a lane ends at a slope that is steeper
#define LANE_SEPARATION 60 // degrees between a new lane and every other road out of the square

// Smooths the polyline by one pass of Chaikin's corner cutting. The end points stay.
static bool round_corners(lv_road *road) {
    const lv_vec2 *p = road->points.items;
    const size_t count = road->points.count;
    lv_road rounded = {0};
    bool ok = true;
    for (size_t i = 0; ok && i + 1 < count; i++)
        ok = LV_PUSH(&rounded.points, i > 0 ? lv_vec2_lerp(p[i], p[i + 1], 0.25) : p[i]) &&
             LV_PUSH(&rounded.points, i + 2 < count ? lv_vec2_lerp(p[i], p[i + 1], 0.75) : p[i + 1]);
    free(road->points.items);
    *road = rounded;
    return ok;
}

// Smooths the road and adds it, or drops it if it has fewer than two points. Takes ownership of it, also when `ok` is
// false.
static bool finish_road(lv_settlement *settlement, lv_road *road, bool ok) {
    const bool has_length = road->points.count >= 2;
    for (int pass = 0; ok && has_length && pass < 2; pass++)
        ok = round_corners(road);
    if (ok && has_length) {
        lv_aabb bounds = LV_EMPTY_AABB;
        for (size_t i = 0; i < road->points.count; i++)
            bounds = lv_aabb_include(bounds, (lv_vec3){road->points.items[i].x, road->points.items[i].y, 0});
        road->bounds = lv_aabb_rect(bounds);
        if (LV_PUSH(&settlement->roads, *road))
            return true;
    }
    free(road->points.items);
    return ok && !has_length;
}

static lv_vec2 square_of(const lv_settlement *settlement, size_t village) {
    return lv_vec3_xy(settlement->villages.items[village].position);
}

// Two villages get a road unless a third is nearer to both than they are to each other. This is the relative
// neighbourhood graph, which is always connected.
static bool are_neighbours(const lv_settlement *settlement, size_t a, size_t b) {
    const double distance = lv_vec2_distance(square_of(settlement, a), square_of(settlement, b));
    for (size_t c = 0; c < settlement->villages.count; c++)
        if (lv_vec2_distance(square_of(settlement, a), square_of(settlement, c)) < distance &&
            lv_vec2_distance(square_of(settlement, b), square_of(settlement, c)) < distance)
            return false;
    return true;
}

typedef struct route_job {
    const lv_settlement *settlement;
    lv_vec2 from, to;
    lv_road road;
    bool ok;
} route_job;

static void find_route(void *jobs, int index) {
    route_job *job = (route_job *)jobs + index;
    job->ok = lv_route_find(job->settlement, job->from, job->to, &job->road);
}

static bool join_villages(lv_settlement *settlement) {
    LV_ARRAY(route_job) jobs = {0};
    bool ok = true;
    for (size_t a = 0; a < settlement->villages.count; a++)
        for (size_t b = 0; ok && b < a; b++)
            ok = !are_neighbours(settlement, a, b) || LV_PUSH(&jobs, (route_job){.settlement = settlement,
                                                                                 .from = square_of(settlement, a),
                                                                                 .to = square_of(settlement, b)});
    lv_parallel_for((int)jobs.count, find_route, jobs.items);
    for (size_t i = 0; i < jobs.count; i++)
        ok = finish_road(settlement, &jobs.items[i].road, ok && jobs.items[i].ok);
    free(jobs.items);
    return ok;
}

static bool add_lane(lv_settlement *settlement, lv_vec2 at, double heading, lv_random *random) {
    const double bend = lv_random_between(random, -7, 7);
    lv_road lane = {0};
    bool ok = true;
    double z = lv_settlement_dry_height(settlement, at);
    for (int step = 0; ok && step * LANE_STEP < LV_VILLAGE_RADIUS + 4; step++) {
        const double before = z;
        z = lv_settlement_dry_height(settlement, at);
        if (!(fabs(z - before) <= MAX_LANE_GRADE * LANE_STEP))
            break;
        ok = LV_PUSH(&lane.points, at);
        at = lv_vec2_towards(at, heading + bend * step, LANE_STEP);
    }
    return finish_road(settlement, &lane, ok);
}

static bool add_lanes(lv_settlement *settlement, size_t village) {
    const double out = LV_VILLAGE_RADIUS / 2, clearance = out * sin(lv_radians(LANE_SEPARATION));
    lv_random random = lv_random_at(settlement->options.seed + 1, (int)village, 0);
    const double first = lv_random_between(&random, 0, 360);
    for (int turn = 0; turn < 360; turn += 10) {
        lv_vec2 to_road;
        if (!lv_roads_nearest(settlement, lv_vec2_towards(square_of(settlement, village), first + turn, out), clearance,
                              &to_road) &&
            !add_lane(settlement, square_of(settlement, village), first + turn, &random))
            return false;
    }
    return true;
}

bool lv_roads_build(lv_settlement *settlement) {
    bool ok = join_villages(settlement);
    for (size_t village = 0; ok && village < settlement->villages.count; village++)
        ok = add_lanes(settlement, village);
    return ok;
}

bool lv_roads_nearest(const lv_settlement *settlement, lv_vec2 point, double reach, lv_vec2 *to_road) {
    bool found = false;
    for (size_t r = 0; r < settlement->roads.count; r++) {
        const lv_road *road = &settlement->roads.items[r];
        if (!lv_rect_contains(lv_rect_grow(road->bounds, reach), point))
            continue;
        for (size_t i = 1; i < road->points.count; i++) {
            const lv_vec2 a = road->points.items[i - 1], b = road->points.items[i];
            if (lv_min(a.x, b.x) > point.x + reach || lv_max(a.x, b.x) < point.x - reach ||
                lv_min(a.y, b.y) > point.y + reach || lv_max(a.y, b.y) < point.y - reach)
                continue;
            const lv_vec2 offset = lv_vec2_to_segment(point, a, b);
            if (lv_vec2_length(offset) < reach) {
                reach = lv_vec2_length(offset);
                *to_road = offset;
                found = true;
            }
        }
    }
    return found;
}
