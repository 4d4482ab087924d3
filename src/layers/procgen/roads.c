// Joins the villages with roads, and gives each enough lanes to build along.
#include <stdlib.h>

#include "layers/procgen/settlement.h"
#include "math/random.h"
#include "os/thread.h"

#define LANE_STEP 16.0     // metres
#define STEEPEST_LANE 0.3  // a lane ends at a slope that is steeper
#define LANE_SEPARATION 60 // degrees that a new lane keeps from every other way out of the square

// Cuts each corner, which makes a curve of a polyline. The ends stay.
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

// Takes over the road, and drops it if it goes nowhere.
static bool finish_road(lv_settlement *s, lv_road *road, bool ok) {
    const bool goes_somewhere = road->points.count >= 2;
    for (int pass = 0; ok && goes_somewhere && pass < 2; pass++)
        ok = round_corners(road);
    if (ok && goes_somewhere) {
        lv_aabb bounds = LV_EMPTY_AABB;
        for (size_t i = 0; i < road->points.count; i++)
            bounds = lv_aabb_include(bounds, (lv_vec3){road->points.items[i].x, road->points.items[i].y, 0});
        road->bounds = lv_aabb_rect(bounds);
        if (LV_PUSH(&s->roads, *road))
            return true;
    }
    free(road->points.items);
    return ok && !goes_somewhere;
}

static lv_vec2 square_of(const lv_settlement *s, size_t village) {
    return lv_vec3_xy(s->villages.items[village].position);
}

// Two villages get a road unless a third is nearer to both than they are to each other. That joins them all.
static bool are_neighbours(const lv_settlement *s, size_t a, size_t b) {
    const double apart = lv_vec2_distance(square_of(s, a), square_of(s, b));
    for (size_t c = 0; c < s->villages.count; c++)
        if (lv_vec2_distance(square_of(s, a), square_of(s, c)) < apart &&
            lv_vec2_distance(square_of(s, b), square_of(s, c)) < apart)
            return false;
    return true;
}

typedef struct journey {
    const lv_settlement *s;
    lv_vec2 from, to;
    lv_road road;
    bool ok;
} journey;

static void find_way(void *journeys, int index) {
    journey *j = (journey *)journeys + index;
    j->ok = lv_route_find(j->s, j->from, j->to, &j->road);
}

static bool join_villages(lv_settlement *s) {
    LV_ARRAY(journey) journeys = {0};
    bool ok = true;
    for (size_t a = 0; a < s->villages.count; a++)
        for (size_t b = 0; ok && b < a; b++)
            ok = !are_neighbours(s, a, b) || LV_PUSH(&journeys, (journey){s, square_of(s, a), square_of(s, b)});
    lv_parallel_for((int)journeys.count, find_way, journeys.items);
    for (size_t i = 0; i < journeys.count; i++)
        ok = finish_road(s, &journeys.items[i].road, ok && journeys.items[i].ok);
    free(journeys.items);
    return ok;
}

static bool add_lane(lv_settlement *s, lv_vec2 at, double heading, lv_random *random) {
    const double bend = lv_random_between(random, -7, 7);
    lv_road lane = {0};
    bool ok = true;
    double z = lv_settlement_dry_height(s, at);
    for (int step = 0; ok && step * LANE_STEP < LV_VILLAGE_RADIUS + 4; step++) {
        const double before = z;
        z = lv_settlement_dry_height(s, at);
        if (!(fabs(z - before) <= STEEPEST_LANE * LANE_STEP))
            break;
        ok = LV_PUSH(&lane.points, at);
        at = lv_vec2_towards(at, heading + bend * step, LANE_STEP);
    }
    return finish_road(s, &lane, ok);
}

static bool add_lanes(lv_settlement *s, size_t village) {
    const double out = LV_VILLAGE_RADIUS / 2, clearance = out * sin(lv_radians(LANE_SEPARATION));
    lv_random random = lv_random_at(s->options.seed + 1, (int)village, 0);
    const double first = lv_random_between(&random, 0, 360);
    for (int turn = 0; turn < 360; turn += 10) {
        lv_vec2 to_road;
        if (!lv_roads_nearest(s, lv_vec2_towards(square_of(s, village), first + turn, out), clearance, &to_road) &&
            !add_lane(s, square_of(s, village), first + turn, &random))
            return false;
    }
    return true;
}

bool lv_roads_build(lv_settlement *s) {
    bool ok = join_villages(s);
    for (size_t village = 0; ok && village < s->villages.count; village++)
        ok = add_lanes(s, village);
    return ok;
}

bool lv_roads_nearest(const lv_settlement *s, lv_vec2 point, double reach, lv_vec2 *to_road) {
    bool found = false;
    for (size_t r = 0; r < s->roads.count; r++) {
        const lv_road *road = &s->roads.items[r];
        if (!lv_rect_contains(lv_rect_grow(road->bounds, reach), point))
            continue;
        for (size_t i = 1; i < road->points.count; i++) {
            const lv_vec2 a = road->points.items[i - 1], b = road->points.items[i];
            if (lv_min(a.x, b.x) > point.x + reach || lv_max(a.x, b.x) < point.x - reach ||
                lv_min(a.y, b.y) > point.y + reach || lv_max(a.y, b.y) < point.y - reach)
                continue;
            const lv_vec2 way = lv_vec2_to_segment(point, a, b);
            if (lv_vec2_length(way) < reach) {
                reach = lv_vec2_length(way);
                *to_road = way;
                found = true;
            }
        }
    }
    return found;
}
