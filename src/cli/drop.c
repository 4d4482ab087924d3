// `landview drop`: simulates falling balls, and reports where they end up.
#include <stdlib.h>

#include "cli/command.h"
#include "formats/image/save.h"
#include "physics/bodies.h"
#include "visibility/framing.h"
#include "world/placement.h"
#include "world/places.h"

enum { DEFAULT_BALLS = 100 };

#define DEFAULT_SECONDS 60.0
#define MAX_VIEW_RADIUS 100.0 // in ball radii; in a wider view the balls would be too small to see

static bool read_spawn_options(const lv_args *args, lv_ball_spawn *spawn, double *seconds, lv_error *err) {
    long count = DEFAULT_BALLS, seed = 1;
    *spawn = (lv_ball_spawn){.radius = 0.5, .bounce = 0.1, .height = 20};
    *seconds = DEFAULT_SECONDS;
    const bool ok = lv_args_integer(args, LV_OPT_BALLS, 1, LV_MAX_BALLS, &count, err) &&
                    lv_args_integer(args, LV_OPT_SEED, 0, INT32_MAX, &seed, err) &&
                    lv_args_real(args, LV_OPT_SECONDS, 0, 3600, seconds, err) &&
                    lv_args_real(args, LV_OPT_RADIUS, 0.05, 10, &spawn->radius, err) &&
                    lv_args_real(args, LV_OPT_BOUNCE, 0, 0.95, &spawn->bounce, err) &&
                    lv_args_real(args, LV_OPT_HEIGHT, 0, 100000, &spawn->height, err) &&
                    (!args->values[LV_OPT_REGION] || lv_args_rect(args, LV_OPT_REGION, &spawn->region, err));
    spawn->count = (size_t)count;
    spawn->seed = (uint64_t)seed;
    return ok;
}

// The default region is the area around --at, or else the area of the initial view, clipped to the map.
static bool choose_region(const lv_cli_context *cli, lv_rect *region, lv_error *err) {
    const char *place = cli->args.values[LV_OPT_AT];
    lv_focus focus;
    if (!(place ? lv_places_find(cli->world, place, &focus, err) : lv_home_find(cli->world, &focus, err)))
        return false;
    const lv_vec2 centre = lv_vec3_xy(focus.centre);
    const lv_rect map = lv_aabb_rect(lv_world_bounds(cli->world));
    const lv_rect around = lv_rect_grow((lv_rect){centre, centre}, focus.is_standpoint ? 20 : focus.radius);
    *region = focus.is_whole_map ? map : lv_rects_overlap(around, map) ? lv_rect_intersection(around, map) : around;
    return true;
}

// Focuses on the ball that is nearest to the centroid of those still on the map.
static lv_focus focus_on_balls(const lv_bodies *bodies) {
    lv_vec3 centroid = {0, 0, 0};
    double count = 0;
    const lv_ball *first = bodies->balls.items, *end = first + bodies->balls.count, *nearest = first;
    for (const lv_ball *ball = first; ball < end; ball++)
        if (!lv_ball_has_left(ball))
            centroid = lv_vec3_lerp(centroid, ball->motion.transform.origin, 1 / ++count);
    double min_distance = INFINITY, spread = 0;
    for (const lv_ball *ball = first; ball < end; ball++) {
        const double distance =
            lv_ball_has_left(ball) ? NAN : lv_vec3_distance(ball->motion.transform.origin, centroid);
        nearest = distance < min_distance ? ball : nearest;
        min_distance = lv_min(min_distance, distance);
        spread = lv_max(spread, distance);
    }
    return (lv_focus){nearest->motion.transform.origin,
                      lv_clamp(spread, 20 * first->radius, MAX_VIEW_RADIUS * first->radius)};
}

static bool save_screenshot(const lv_cli_context *cli, lv_render_request request, const lv_bodies *bodies,
                            lv_error *err) {
    const lv_args *args = &cli->args;
    if (!args->values[LV_OPT_AT] && !args->values[LV_OPT_EYE] && !args->values[LV_OPT_TOP]) {
        const lv_focus focus = focus_on_balls(bodies);
        request.camera = lv_frame_focus(cli->world, &focus, request.camera.fov);
    }
    lv_instances balls = {0};
    lv_capture capture = {0};
    bool ok = lv_bodies_show(bodies, 1, &balls) || lv_out_of_memory(err);
    request.frame.dynamic = balls;
    ok = ok && lv_render_screenshot(cli->world, &request, false, &capture, err) &&
         lv_save_png(args->values[LV_OPT_OUTPUT], &capture.image, err);
    lv_capture_free(&capture);
    free(balls.items);
    return ok;
}

static const char *state_name(const lv_ball *ball) {
    return ball->status == LV_BALL_BELOW_GROUND ? "below_ground"
           : lv_ball_has_left(ball)             ? "left_map"
           : ball->is_asleep                    ? "asleep"
                                                : "moving";
}

static bool print_report(lv_cli_context *cli, const lv_bodies *bodies, const lv_ball_spawn *spawn, double seconds,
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
        deepest = lv_max(deepest, ball->max_penetration);
        if (json_array_append_new(list, json_pack("{s:[fff], s:f, s:s}", "position", p.x, p.y, p.z, "radius",
                                                  ball->radius, "state", state_name(ball))) != 0) {
            json_decref(list);
            return lv_out_of_memory(err);
        }
    }
    const lv_rect r = spawn->region;
    cli->found_faults = below > 0;
    return lv_cli_print_json(cli->out,
                             json_pack("{s:i, s:i, s:i, s:i, s:f, s:f, s:[ffff], s:o}", "balls",
                                       (int)bodies->balls.count, "below_ground", below, "left_map", left, "asleep",
                                       asleep, "max_penetration", deepest, "seconds", seconds, "region", r.min.x,
                                       r.min.y, r.max.x, r.max.y, "bodies", list),
                             err);
}

// Simulates for `seconds`. If all the balls come to rest sooner, `seconds` is set to the time that took.
static bool simulate(lv_cli_context *cli, lv_bodies *bodies, double *seconds, lv_error *err) {
    const long max_ticks = lround(*seconds / LV_BODY_TICK), ticks_per_second = lround(1 / LV_BODY_TICK);
    long ticks = 0;
    bool ok = true;
    lv_progress_begin(&cli->progress, "simulating");
    for (; ok && ticks < max_ticks && lv_bodies_are_moving(bodies); ticks++) {
        lv_progress_set(&cli->progress, (double)ticks / (double)max_ticks);
        ok = lv_bodies_tick(bodies, err);
    }
    lv_progress_end(&cli->progress);
    *seconds = ticks < max_ticks ? (double)ticks / (double)ticks_per_second : *seconds;
    return ok;
}

static bool run(lv_cli_context *cli, lv_error *err) {
    const bool has_image = cli->args.values[LV_OPT_OUTPUT];
    lv_ball_spawn spawn;
    double seconds;
    lv_render_request request;
    if (!read_spawn_options(&cli->args, &spawn, &seconds, err) ||
        !(has_image ? lv_cli_read_render_request(cli, &request, err) : lv_cli_open_world(cli, 0, err)) ||
        !lv_cli_check_output(cli, LV_OPT_OUTPUT, err))
        return false;
    lv_collision_world collision = lv_collision_world_make(cli->world, (lv_budget){0});
    lv_bodies bodies;
    bool ok = lv_bodies_open(&bodies, &collision, err) &&
              (cli->args.values[LV_OPT_REGION] || choose_region(cli, &spawn.region, err)) &&
              lv_spawn_balls(&bodies, &spawn, err);
    if (!ok)
        lv_error_prefix(err, "%s", lv_cli_world_path(cli, 0));
    ok = ok && simulate(cli, &bodies, &seconds, err) && lv_world_check_reads(cli->world, err) &&
         (!has_image || save_screenshot(cli, request, &bodies, err)) &&
         print_report(cli, &bodies, &spawn, seconds, err);
    lv_bodies_close(&bodies);
    lv_collision_world_free(&collision);
    return ok;
}

const lv_command lv_command_drop = {
    .name = "drop",
    .operands = "[WORLD] --balls N",
    .summary = "drop rigid balls to test collision",
    .details = "Simulates balls falling on the world, and prints JSON with the keys balls, below_ground, left_map, "
               "asleep, max_penetration, seconds, region and bodies. Each body has a position, a radius and a state. "
               "The exit status is 1 if any ball ends up below the ground.",
    .examples = {{"Check that no ball falls through a DEM", "survey.tif --balls 1000"},
                 {"Drop bouncy balls on a village, and take a screenshot",
                  "demo --at Gullby --bounce 0.8 -o balls.png"}},
    .max_operands = 1,
    .options = {LV_WORLD_OPTIONS, LV_CAMERA_OPTIONS, LV_RENDER_OPTIONS, LV_OPTION(OUTPUT), LV_OPTION(REGION),
                LV_OPTION(BALLS), LV_OPTION(SECONDS), LV_OPTION(SEED), LV_OPTION(RADIUS), LV_OPTION(HEIGHT),
                LV_OPTION(BOUNCE), LV_OPTION(JSON)},
    .overrides = {{LV_OPT_OUTPUT, "FILE.png", "also save a screenshot of the final state"},
                  {LV_OPT_REGION, NULL, "drop the balls on this rectangle (default: around --at, or the initial view)"},
                  {LV_OPT_JSON, NULL, "has no effect; the output is always JSON"}},
    .run = run,
};
