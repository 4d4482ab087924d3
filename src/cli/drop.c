#include <stdlib.h>

#include "cli/command.h"
#include "formats/image/save.h"
#include "physics/bodies.h"
#include "visibility/framing.h"
#include "world/placement.h"
#include "world/places.h"

enum { DEFAULT_BALLS = 100 };

#define DEFAULT_SECONDS 60.0
#define FURTHEST_VIEW 100.0 // radii of a ball: a picture of more land would hardly show them

static bool read_rain(const lv_args *args, lv_ball_spawn *spawn, double *seconds, lv_error *err) {
    long count = DEFAULT_BALLS, seed = 1;
    *spawn = (lv_ball_spawn){.radius = 0.5, .bounce = 0.1, .height = 20};
    *seconds = DEFAULT_SECONDS;
    const bool ok = lv_args_integer(args, LV_OPT_BALLS, 1, LV_MAX_BALLS, &count, err) &&
                    lv_args_integer(args, LV_OPT_SEED, 0, INT32_MAX, &seed, err) &&
                    lv_args_between(args, LV_OPT_SECONDS, 0, 3600, seconds, err) &&
                    lv_args_between(args, LV_OPT_RADIUS, 0.05, 10, &spawn->radius, err) &&
                    lv_args_between(args, LV_OPT_BOUNCE, 0, 0.95, &spawn->bounce, err) &&
                    lv_args_between(args, LV_OPT_HEIGHT, 0, 100000, &spawn->height, err) &&
                    (!args->values[LV_OPT_REGION] || lv_args_rect(args, LV_OPT_REGION, &spawn->region, err));
    spawn->count = (size_t)count;
    spawn->seed = (uint64_t)seed;
    return ok;
}

// What the window would show first.
static bool choose_region(const lv_call *call, lv_rect *region, lv_error *err) {
    const char *place = call->args.values[LV_OPT_AT];
    lv_focus focus;
    if (!(place ? lv_places_find(call->world, place, &focus, err) : lv_home_find(call->world, &focus, err)))
        return false;
    const lv_vec2 middle = lv_vec3_xy(focus.centre);
    const lv_rect map = lv_aabb_rect(lv_world_bounds(call->world));
    const lv_rect near = lv_rect_grow((lv_rect){middle, middle}, focus.is_standpoint ? 20 : focus.radius);
    *region = focus.is_whole_map                                  ? map
              : lv_rect_is_empty(lv_rect_intersection(near, map)) ? near
                                                                  : lv_rect_intersection(near, map);
    return true;
}

// Round the ball that is nearest to the middle of them all.
static lv_focus focus_on(const lv_bodies *bodies) {
    lv_vec3 middle = {0, 0, 0};
    double count = 0;
    const lv_ball *first = bodies->balls.items, *end = first + bodies->balls.count, *nearest = first;
    for (const lv_ball *ball = first; ball < end; ball++)
        if (!lv_ball_has_left(ball))
            middle = lv_vec3_lerp(middle, ball->motion.transform.origin, 1 / ++count);
    double min = INFINITY, spread = 0;
    for (const lv_ball *ball = first; ball < end; ball++) {
        const double distance = lv_ball_has_left(ball) ? NAN : lv_vec3_distance(ball->motion.transform.origin, middle);
        nearest = distance < min ? ball : nearest;
        min = lv_min(min, distance);
        spread = lv_max(spread, distance);
    }
    return (lv_focus){nearest->motion.transform.origin,
                      lv_clamp(spread, 20 * first->radius, FURTHEST_VIEW * first->radius)};
}

static bool save_image(const lv_call *call, lv_render_request request, const lv_bodies *bodies, lv_error *err) {
    const lv_args *args = &call->args;
    if (!args->values[LV_OPT_AT] && !args->values[LV_OPT_EYE] && !args->values[LV_OPT_TOP]) {
        const lv_focus focus = focus_on(bodies);
        request.camera = lv_frame_focus(call->world, &focus, request.camera.fov);
    }
    lv_instances balls = {0};
    lv_capture capture = {0};
    bool ok = lv_bodies_show(bodies, 1, &balls) || lv_out_of_memory(err);
    request.frame.dynamic = balls;
    ok = ok && lv_render_screenshot(call->world, &request, false, &capture, err) &&
         lv_save_png(args->values[LV_OPT_OUTPUT], &capture.image, err);
    lv_capture_free(&capture);
    free(balls.items);
    return ok;
}

static const char *state_of(const lv_ball *ball) {
    return ball->status == LV_BALL_BELOW_GROUND ? "below_ground"
           : lv_ball_has_left(ball)             ? "left_map"
           : ball->is_asleep                    ? "asleep"
                                                : "moving";
}

static bool print_report(lv_call *call, const lv_bodies *bodies, const lv_ball_spawn *spawn, double seconds,
                         lv_error *err) {
    json_t *list = json_array();
    int below = 0, left = 0, asleep = 0;
    double deepest = 0;
    for (size_t i = 0; i < bodies->balls.count; i++) {
        const lv_ball *ball = &bodies->balls.items[i];
        const lv_vec3 p = ball->motion.transform.origin;
        below += ball->status == LV_BALL_BELOW_GROUND;
        left += lv_ball_has_left(ball);
        asleep += ball->is_asleep;
        deepest = lv_max(deepest, ball->deepest);
        if (json_array_append_new(list, json_pack("{s:[fff], s:f, s:s}", "position", p.x, p.y, p.z, "radius",
                                                  ball->radius, "state", state_of(ball))) != 0) {
            json_decref(list);
            return lv_out_of_memory(err);
        }
    }
    const lv_rect r = spawn->region;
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
    const long max = lround(*seconds / LV_BODY_TICK), each_second = lround(1 / LV_BODY_TICK);
    long ticks = 0;
    bool ok = true;
    lv_progress_begin(&call->progress, "falling");
    for (; ok && ticks < max && lv_bodies_are_moving(bodies); ticks++) {
        lv_progress_set(&call->progress, (double)ticks / (double)max);
        ok = lv_bodies_tick(bodies, err);
    }
    lv_progress_end(&call->progress);
    *seconds = ticks < max ? (double)ticks / (double)each_second : *seconds;
    return ok;
}

static bool run(lv_call *call, lv_error *err) {
    const bool has_image = call->args.values[LV_OPT_OUTPUT];
    lv_ball_spawn spawn;
    double seconds;
    lv_render_request request;
    if (!read_rain(&call->args, &spawn, &seconds, err) ||
        !(has_image ? lv_render_request_read(call, &request, err) : lv_call_open_world(call, 0, err)) ||
        !lv_call_check_output(call, LV_OPT_OUTPUT, err))
        return false;
    lv_collision_world collision = lv_collision_world_make(call->world, (lv_budget){0});
    lv_bodies bodies;
    bool ok = lv_bodies_open(&bodies, &collision, err) &&
              (call->args.values[LV_OPT_REGION] || choose_region(call, &spawn.region, err)) &&
              lv_spawn_balls(&bodies, &spawn, err);
    if (!ok)
        lv_error_prefix(err, "%s", lv_call_world_path(call, 0));
    ok = ok && let_fall(call, &bodies, &seconds, err) && (!has_image || save_image(call, request, &bodies, err)) &&
         print_report(call, &bodies, &spawn, seconds, err);
    lv_bodies_close(&bodies);
    lv_collision_world_free(&collision);
    return ok;
}

const lv_command lv_command_drop = {
    .name = "drop",
    .operands = "[WORLD] --balls N",
    .summary = "rain rigid balls, and report where they end",
    .details = "Drops balls on --region, or else round --at or the first view, and prints JSON: balls, below_ground,\n"
               "left_map, asleep, max_penetration, seconds, region, and bodies with position, radius and state.\n"
               "The exit status is 1 if any is below the ground. With -o it draws a picture of the end.",
    .max_operands = 1,
    .options = LV_WORLD_OPTIONS | LV_RENDER_OPTIONS | LV_OPTION(OUTPUT) | LV_OPTION(REGION) | LV_OPTION(BALLS) |
               LV_OPTION(SECONDS) | LV_OPTION(SEED) | LV_OPTION(RADIUS) | LV_OPTION(HEIGHT) | LV_OPTION(BOUNCE) |
               LV_OPTION(JSON),
    .run = run,
};
