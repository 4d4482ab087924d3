#include "physics/route.h"

#define TICK (1.0 / 60) // seconds
#define PROGRESS 5e-3   // metres that it must move, and end nearer
#define THERE 1e-6      // metres

enum {
    PATIENCE = 60,              // ticks with no progress
    LONGEST_FALL = 60 * 60 * 60 // ticks
};

typedef struct journey {
    lv_solids *solids;
    lv_walker walker, last_safe;
} journey;

static void advance(journey *j, lv_vec2 velocity) {
    j->walker = lv_walker_step(j->solids, j->walker, (lv_walker_input){velocity}, TICK);
    if (j->walker.support == LV_STANDING)
        j->last_safe = j->walker;
}

// Gives the least distance that it came to.
static double approach(journey *j, lv_vec2 goal) {
    double nearest = INFINITY, last_distance = INFINITY;
    lv_vec2 last_way = {INFINITY, 0};
    for (int waited = 0; waited < PATIENCE && !j->walker.is_lost; waited++) {
        const lv_vec2 way = lv_vec2_sub(goal, lv_vec3_xy(j->walker.base));
        const double distance = lv_vec2_length(way);
        nearest = lv_min(nearest, distance);
        if (distance <= THERE)
            break;
        if (distance < last_distance && lv_vec2_distance(way, last_way) > PROGRESS) {
            last_distance = distance;
            last_way = way;
            waited = 0;
        }
        advance(j, lv_vec2_scale(way, lv_min(LV_WALKING_SPEED / distance, 1 / TICK)));
    }
    return nearest;
}

static bool come_to_rest(journey *j) {
    for (int tick = 0; tick < LONGEST_FALL && !lv_walker_is_at_rest(&j->walker) && !j->walker.is_lost; tick++)
        advance(j, (lv_vec2){0, 0});
    return lv_walker_is_at_rest(&j->walker);
}

bool lv_route_start(lv_solids *solids, lv_vec3 feet, lv_walker *walker) {
    journey j = {solids, lv_walker_place(solids, feet, 0)};
    const bool is_at_rest = come_to_rest(&j);
    *walker = j.walker;
    return is_at_rest;
}

bool lv_route_walk_to(lv_solids *solids, lv_walker *walker, lv_vec2 goal) {
    journey j = {solids, *walker, *walker};
    const double nearest = approach(&j, goal);
    const bool is_at_rest = come_to_rest(&j);
    *walker = is_at_rest ? j.walker : j.last_safe;
    return is_at_rest && nearest <= LV_REACHED_WITHIN;
}
