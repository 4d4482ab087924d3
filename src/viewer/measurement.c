#include "viewer/measurement.h"

#include <stdlib.h>

#include "world/placement.h"

#define PIN_HEIGHT 2.0      // metres, at least
#define OFF_THE_GROUND 0.05 // metres. A point that is further from it is joined through the air too

enum { MAX_LINES = 20000 }; // on the ground. A longer profile is thinned

static const lv_debug_line ON_GROUND = {.colour = {255, 214, 40, 255}, .width = 3},
                           THROUGH_AIR = {.colour = {255, 255, 255, 255}, .width = 1.5F};

lv_measured lv_measurement_totals(const lv_measurement *m) {
    lv_measured totals = {0};
    for (size_t i = 1; i < m->points.count; i++) {
        const lv_vec3 from = m->points.items[i - 1], to = m->points.items[i];
        totals.distance += lv_vec2_distance(lv_vec3_xy(from), lv_vec3_xy(to));
        totals.straight += lv_vec3_distance(from, to);
        totals.rise += to.z - from.z;
    }
    totals.slope = lv_degrees(atan2(totals.rise, totals.distance));
    return totals;
}

bool lv_measurement_update(lv_measurement *m, const lv_world *world, lv_error *err) {
    lv_vec2 *bends = malloc((m->points.count + 1) * sizeof *bends);
    for (size_t i = 0; bends && i < m->points.count; i++)
        bends[i] = lv_vec3_xy(m->points.items[i]);
    lv_ground_profile_free(&m->profile);
    const bool ok =
        bends ? lv_ground_profile_add_line(&m->profile, world, bends, m->points.count, err) : lv_out_of_memory(err);
    if (!ok)
        lv_ground_profile_free(&m->profile);
    free(bends);
    return ok;
}

static bool add_line(const lv_world *world, lv_debug_line line, lv_vec3 from, lv_vec3 to, lv_debug_lines *lines) {
    line.from = lv_world_to_terrain(world, from);
    line.to = lv_world_to_terrain(world, to);
    return isnan(from.z + to.z) || LV_PUSH(lines, line);
}

static bool is_on_ground(const lv_world *world, lv_vec3 point) {
    return fabs(point.z - lv_world_height_or(world, lv_vec3_xy(point), NAN)) <= OFF_THE_GROUND;
}

bool lv_measurement_outline(const lv_measurement *m, const lv_world *world, lv_debug_lines *lines) {
    const lv_ground_profile_point *ground = m->profile.points.items;
    const size_t count = m->profile.points.count, step = count / MAX_LINES + 1;
    bool ok = true;
    for (size_t i = 0; ok && i + 1 < count; i += step)
        ok = add_line(world, ON_GROUND, ground[i].position, ground[i + step < count ? i + step : count - 1].position,
                      lines);
    for (const lv_vec3 *p = m->points.items; ok && p && p < m->points.items + m->points.count; p++) {
        ok = lv_debug_lines_add_pin(lines, ON_GROUND, lv_world_to_terrain(world, *p),
                                    lv_max(PIN_HEIGHT, m->profile.length / 40));
        if (ok && p > m->points.items && !(is_on_ground(world, p[-1]) && is_on_ground(world, *p)))
            ok = add_line(world, THROUGH_AIR, p[-1], *p, lines);
    }
    return ok;
}

void lv_measurement_free(lv_measurement *m) {
    free(m->points.items);
    lv_ground_profile_free(&m->profile);
    *m = (lv_measurement){0};
}
