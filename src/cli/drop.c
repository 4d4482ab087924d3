#include <stdlib.h>

#include "cli/command.h"
#include "formats/image/save.h"
#include "physics/bodies.h"
#include "visibility/framing.h"
#include "world/placement.h"
#include "world/places.h"

enum { USUAL_BALLS = 100 };

#define USUAL_SECONDS 60.0
#define FURTHEST_VIEW 100.0 // radii of a ball: a picture of more land would hardly show them

static bool read_rain(const lv_args *args, lv_rain *rain, double *seconds, lv_error *err) {
    long count = USUAL_BALLS, seed = 1;
    *rain = (lv_rain){.radius = 0.5, .bounce = 0.1, .height = 20};
    *seconds = USUAL_SECONDS;
    const bool ok = lv_args_whole(args, LV_OPT_BALLS, 1, LV_MOST_BALLS, &count, err) &&
                    lv_args_whole(args, LV_OPT_SEED, 0, INT32_MAX, &seed, err) &&
                    lv_args_between(args, LV_OPT_SECONDS, 0, 3600, seconds, err) &&
                    lv_args_between(args, LV_OPT_RADIUS, 0.05, 10, &rain->radius, err) &&
                    lv_args_between(args, LV_OPT_BOUNCE, 0, 0.95, &rain->bounce, err) &&
                    lv_args_between(args, LV_OPT_HEIGHT, 0, 100000, &rain->height, err) &&
                    (!args->values[LV_OPT_REGION] || lv_args_rect(args, LV_OPT_REGION, &rain->region, err));
    rain->count = (size_t)count;
    rain->seed = (uint64_t)seed;
    return ok;
}

// What the window would show first.
static bool choose_region(const lv_call *call, lv_rect *region, lv_error *err) {
    const char *place = call->args.values[LV_OPT_AT];
    lv_focus focus;
    if (!(place ? lv_places_find(call->world, place, &focus, err) : lv_home_find(call->world, &focus, err)))
        return false;
    const lv_vec2 middle = lv_vec3_xy(focus.centre);
    const lv_rect map = lv_box_rect(lv_world_bounds(call->world));
    const lv_rect near = lv_rect_grow((lv_rect){middle, middle}, focus.is_standpoint ? 20 : focus.radius);
    *region = focus.is_whole_map                             ? map
              : lv_rect_is_empty(lv_rect_overlap(near, map)) ? near
                                                             : lv_rect_overlap(near, map);
    return true;
}

// Round the ball that is nearest to the middle of them all.
static lv_focus focus_on(const lv_bodies *bodies) {
    lv_vec3 middle = {0, 0, 0};
    double count = 0;
    const lv_ball *first = bodies->balls.items, *end = first + bodies->balls.count, *nearest = first;
    for (const lv_ball *ball = first; ball < end; ball++)
        if (!lv_ball_has_left(ball))
            middle = lv_vec3_mix(middle, ball->motion.frame.origin, 1 / ++count);
    double least = INFINITY, spread = 0;
    for (const lv_ball *ball = first; ball < end; ball++) {
        const double distance = lv_ball_has_left(ball) ? NAN : lv_vec3_distance(ball->motion.frame.origin, middle);
        nearest = distance < least ? ball : nearest;
        least = lv_min(least, distance);
        spread = lv_max(spread, distance);
    }
    return (lv_focus){nearest->motion.frame.origin,
                      lv_clamp(spread, 20 * first->radius, FURTHEST_VIEW * first->radius)};
}

static bool save_picture(const lv_call *call, lv_picture_request request, const lv_bodies *bodies, lv_error *err) {
    const lv_args *args = &call->args;
    if (!args->values[LV_OPT_AT] && !args->values[LV_OPT_EYE] && !args->values[LV_OPT_TOP]) {
        const lv_focus focus = focus_on(bodies);
        request.camera = lv_frame_focus(call->world, &focus, request.camera.fov);
    }
    lv_things balls = {0};
    lv_capture capture = {0};
    bool ok = lv_bodies_show(bodies, 1, &balls) || lv_out_of_memory(err);
    request.plan.loose = balls;
    ok = ok && lv_stage_take_picture(call->world, &request, false, &capture, err) &&
         lv_save_png(args->values[LV_OPT_OUTPUT], &capture.picture, err);
    lv_capture_free(&capture);
    free(balls.items);
    return ok;
}

static const char *state_of(const lv_ball *ball) {
    return ball->fate == LV_BELOW_GROUND ? "below_ground"
           : lv_ball_has_left(ball)      ? "left_map"
           : ball->is_asleep             ? "asleep"
                                         : "moving";
}

static bool print_report(lv_call *call, const lv_bodies *bodies, const lv_rain *rain, double seconds, lv_error *err) {
    json_t *list = json_array();
    int below = 0, left = 0, asleep = 0;
    double deepest = 0;
    for (size_t i = 0; i < bodies->balls.count; i++) {
        const lv_ball *ball = &bodies->balls.items[i];
        const lv_vec3 p = ball->motion.frame.origin;
        below += ball->fate == LV_BELOW_GROUND;
        left += lv_ball_has_left(ball);
        asleep += ball->is_asleep;
        deepest = lv_max(deepest, ball->deepest);
        if (json_array_append_new(list, json_pack("{s:[fff], s:f, s:s}", "position", p.x, p.y, p.z, "radius",
                                                  ball->radius, "state", state_of(ball))) != 0) {
            json_decref(list);
            return lv_out_of_memory(err);
        }
    }
    const lv_rect r = rain->region;
    call->found_faults = below > 0;
    return lv_json_print(call->out,
                         json_pack("{s:i, s:i, s:i, s:i, s:f, s:f, s:[ffff], s:o}", "balls", (int)bodies->balls.count,
                                   "below_ground", below, "left_map", left, "asleep", asleep, "max_penetration",
                                   deepest, "seconds", seconds, "region", r.min.x, r.min.y, r.max.x, r.max.y, "bodies",
                                   list),
                         err);
}

// `seconds` becomes the time that it took for all to rest, if that is less.
static bool let_fall(lv_call *call, lv_bodies *bodies, double *seconds, lv_error *err) {
    const long most = lround(*seconds / LV_BODY_TICK), each_second = lround(1 / LV_BODY_TICK);
    long ticks = 0;
    bool ok = true;
    lv_progress_begin(&call->progress, "falling");
    for (; ok && ticks < most && lv_bodies_are_moving(bodies); ticks++) {
        lv_progress_set(&call->progress, (double)ticks / (double)most);
        ok = lv_bodies_tick(bodies, err);
    }
    lv_progress_end(&call->progress);
    *seconds = ticks < most ? (double)ticks / (double)each_second : *seconds;
    return ok;
}

static bool run(lv_call *call, lv_error *err) {
    const bool has_picture = call->args.values[LV_OPT_OUTPUT];
    lv_rain rain;
    double seconds;
    lv_picture_request request;
    if (!read_rain(&call->args, &rain, &seconds, err) ||
        !(has_picture ? lv_picture_request_read(call, &request, err) : lv_call_open_world(call, 0, err)) ||
        !lv_call_spare_inputs(call, LV_OPT_OUTPUT, err))
        return false;
    lv_solids solids = lv_solids_of(call->world);
    lv_bodies bodies;
    bool ok = lv_bodies_open(&bodies, &solids, err) &&
              (call->args.values[LV_OPT_REGION] || choose_region(call, &rain.region, err)) &&
              lv_rain_start(&bodies, &rain, err);
    if (!ok)
        lv_error_prefix(err, "%s", lv_call_world_path(call, 0));
    ok = ok && let_fall(call, &bodies, &seconds, err) && (!has_picture || save_picture(call, request, &bodies, err)) &&
         print_report(call, &bodies, &rain, seconds, err);
    lv_bodies_close(&bodies);
    lv_solids_free(&solids);
    return ok;
}

const lv_command lv_command_drop = {
    .name = "drop",
    .operands = "[WORLD] --balls N",
    .summary = "rain rigid balls, and report where they end",
    .details = "Drops balls on --region, or else round --at or the first view, and prints JSON: balls, below_ground,\n"
               "left_map, asleep, max_penetration, seconds, region, and bodies with position, radius and state.\n"
               "The exit status is 1 if any is below the ground. With -o it draws a picture of the end.",
    .most_operands = 1,
    .options = LV_WORLD_OPTIONS | LV_PICTURE_OPTIONS | LV_OPTION(OUTPUT) | LV_OPTION(REGION) | LV_OPTION(BALLS) |
               LV_OPTION(SECONDS) | LV_OPTION(SEED) | LV_OPTION(RADIUS) | LV_OPTION(HEIGHT) | LV_OPTION(BOUNCE) |
               LV_OPTION(JSON),
    .run = run,
};
