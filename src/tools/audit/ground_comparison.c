#include "tools/audit/ground_comparison.h"

#include <stdio.h>

#include "terrain/ray.h"
#include "tools/audit/gap.h"
#include "world/placement.h"

// Metres. This is deliberately a copy of the renderer's value, so that a change to either one is caught.
#define NUDGE 0.01

// GL snaps each vertex by up to 1/256 of a pixel. On a cliff that changes the height measurably, unless pixels are this
// small.
#define PIXELS_IN_CELL 2048.0

// Pixels. A point this close to the rim of a cutout or to a seam may be resolved to either side of it.
#define EDGE_MARGIN (1.0 / 16)

#define FLOAT_ROUNDINGS 4 // how many times a height is rounded on its way through GL

enum { PROBE_SIDE = 5 }; // pixels. An odd number puts the centre of the middle pixel on the sample point

#define BALL_RADIUS 0.25     // metres, unless cells are small
#define MIN_BALL_RADIUS 0.02 // metres. A smaller ball would fall further than its own radius during the test
#define BALL_CLEARANCE 3.0   // radii of flat, clear ground that a ball needs around it
#define FLAT_TOLERANCE 1e-6  // metres by which that ground may deviate from a plane

enum { BALL_TICKS = 3 }; // one to land, and the rest to sink in if it is going to

static const struct {
    const char *name, *subject;
} PROBES[LV_PROBES] = {{"pixels", "drawn ground"},
                       {"rays", "ground that rays meet"},
                       {"triangles", "collided ground"},
                       {"balls", "ground that balls land on"}};

const char *lv_probe_name(lv_probe probe) {
    return PROBES[probe].name;
}

double lv_agreement_of_physics(const lv_agreement *agreement) {
    return lv_max(agreement->of[LV_PROBE_RAYS].worst,
                  lv_max(agreement->of[LV_PROBE_TRIANGLES].worst, agreement->of[LV_PROBE_BALLS].worst));
}

bool lv_comparison_open(lv_comparison *comparison, lv_finding_list *list, lv_render_session *session, lv_error *err) {
    *comparison = (lv_comparison){
        .list = list, .render = session, .collision = lv_collision_world_make(list->world, (lv_budget){0})};
    return lv_bodies_open(&comparison->bodies, &comparison->collision, err);
}

void lv_comparison_close(lv_comparison *comparison) {
    lv_bodies_close(&comparison->bodies);
    lv_collision_world_free(&comparison->collision);
}

static double smaller_cell(const lv_world *world) {
    const lv_vec2 cell = lv_world_grid(world)->cell;
    return lv_min(cell.x, cell.y);
}

static double pixel_size(const lv_world *world) {
    return smaller_cell(world) / PIXELS_IN_CELL;
}

// One probe's height and the queried height at a point. A height is NaN where there is no ground.
typedef struct measurement {
    lv_vec2 point;
    double measured, queried;
} measurement;

// Infinite if only one of the two found ground.
static double difference(measurement m) {
    return isnan(m.measured) && isnan(m.queried) ? 0
           : isnan(m.measured - m.queried)       ? INFINITY
                                                 : fabs(m.measured - m.queried);
}

// A pixel holds its height as a float. fmax turns the NaN of a pixel with no ground into 0.
static double tolerance_of(lv_probe probe, measurement m) {
    return probe == LV_PROBE_PIXELS ? LV_DRAWN_TOLERANCE + FLOAT_ROUNDINGS * FLT_EPSILON * fmax(fabs(m.measured), 0)
                                    : LV_PHYSICS_TOLERANCE;
}

// Pairs a probe's height with the queried height. At a rim or a step in the terrain, the query uses whichever side
// agrees with the probe.
static measurement pair_with_query(const lv_world *world, lv_probe probe, lv_vec2 point, double measured) {
    const measurement direct = {point, measured, lv_world_height_or(world, point, NAN)};
    const double tolerance = tolerance_of(probe, direct);
    for (int heading = 0; difference(direct) > tolerance && heading < 360; heading += 45) {
        const lv_vec2 beside = lv_vec2_towards(point, heading, EDGE_MARGIN * pixel_size(world));
        lv_ground ground = {NAN, {0, 0, 1}};
        const bool has_ground = lv_world_ground(world, beside, &ground);
        const double correction = lv_vec2_dot(lv_vec3_xy(ground.normal), lv_vec2_sub(beside, point)) / ground.normal.z;
        const measurement other = {point, measured, has_ground ? ground.z + correction : NAN};
        if (difference(other) <= tolerance)
            return other;
    }
    return direct;
}

static void add_to_stats(lv_comparison *comparison, lv_probe probe, measurement m) {
    lv_probe_stats *stats = &comparison->agreement.of[probe];
    if (isinf(difference(m))) {
        stats->unmatched++;
    } else if (!isnan(m.measured)) {
        stats->count++;
        stats->sum += difference(m);
        stats->worst = lv_max(stats->worst, difference(m));
    }
}

static void report_if_different(lv_comparison *comparison, lv_probe probe, measurement m) {
    if (difference(m) <= tolerance_of(probe, m))
        return;
    const lv_world *world = comparison->list->world;
    const bool has_both = isfinite(difference(m));
    const lv_vec3 at =
        lv_world_to_terrain(world, (lv_vec3){m.point.x, m.point.y, isnan(m.queried) ? m.measured : m.queried});
    const double half = smaller_cell(world) / 4;
    lv_finding finding = lv_finding_of_terrain(world, LV_FINDING_DISAGREEMENT, PROBES[probe].subject, at,
                                               (lv_aabb){{-half, -half, 0}, {half, half, 0}});
    snprintf(finding.cause, sizeof finding.cause, "%s",
             isnan(m.measured)        ? "missing where a query finds ground"
             : !has_both              ? "there where a query finds none"
             : m.measured > m.queried ? "above the queried ground"
                                      : "below the queried ground");
    if (has_both) {
        finding.amount = difference(m);
        finding.to = lv_world_to_terrain(world, (lv_vec3){m.point.x, m.point.y, m.measured});
    }
    lv_finding_list_add(comparison->list, &finding);
    comparison->agreement.of[probe].faults++;
}

static void record(lv_comparison *comparison, lv_probe probe, measurement m) {
    add_to_stats(comparison, probe, m);
    report_if_different(comparison, probe, m);
}

static bool probe_pixels(lv_comparison *comparison, lv_vec2 centre, lv_error *err) {
    const lv_world *world = comparison->list->world;
    const double pixel = pixel_size(world), middle = (PROBE_SIDE - 1) / 2.0;
    const lv_camera camera = {.is_top = true,
                              .region = lv_rect_grow((lv_rect){centre, centre}, pixel * PROBE_SIDE / 2)};
    const lv_view view = lv_view_of(&camera, PROBE_SIDE, PROBE_SIDE);
    const lv_frame_options options = {.quality = comparison->render->options.quality,
                                      .hidden = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_TERRAIN),
                                      .exact_terrain = true,
                                      .no_instances = true,
                                      .time_of_day = LV_DEFAULT_TIME_OF_DAY};
    const lv_draw_list *list = lv_frame_build(comparison->render->frame_builder, &view, &options, err);
    lv_capture capture = {0};
    const bool ok = list && lv_renderer_capture(comparison->render->renderer, list, (lv_draw_options){.probe = true},
                                                &capture, err);
    measurement worst = {0};
    for (int row = 0; ok && row < PROBE_SIDE; row++) {
        for (int col = 0; col < PROBE_SIDE; col++) {
            const lv_vec2 point = {centre.x + (col - middle) * pixel, centre.y - (row - middle) * pixel};
            const measurement m =
                pair_with_query(world, LV_PROBE_PIXELS, point, capture.z[row * PROBE_SIDE + col] + NUDGE);
            add_to_stats(comparison, LV_PROBE_PIXELS, m);
            worst = difference(m) > difference(worst) ? m : worst;
        }
    }
    report_if_different(comparison, LV_PROBE_PIXELS, worst);
    lv_capture_free(&capture);
    return ok;
}

// A vertical ray through a point of the world, in terrain space. Its parameter is minus the height in world space.
static lv_ray vertical_ray(const lv_world *world, lv_vec2 point) {
    return lv_ray_to_local((lv_ray){{point.x, point.y, 0}, {0, 0, -1}, -INFINITY, INFINITY}, lv_world_placement(world),
                           1);
}

static bool is_in_cutout(void *world, lv_vec3 on_terrain) {
    return lv_world_is_cut(world, lv_vec3_xy(on_terrain));
}

// Rooms are ignored, because a height query ignores them too.
static bool probe_ray(lv_comparison *comparison, lv_vec2 point, lv_error *err) {
    lv_world *world = comparison->list->world;
    const lv_minmax_tree *minmax_tree = lv_world_minmax_tree(world);
    if (!minmax_tree)
        return lv_out_of_memory(err);
    const lv_ray down = vertical_ray(world, point);
    lv_heightfield_hit hit;
    const double z = lv_heightfield_raycast(minmax_tree, &down, (lv_heightfield_holes){is_in_cutout, world}, &hit)
                         ? -hit.distance
                         : NAN;
    record(comparison, LV_PROBE_RAYS, pair_with_query(world, LV_PROBE_RAYS, point, z));
    return true;
}

static void clip_ray_to_triangle(void *ray, const lv_triangle *triangle) {
    ((lv_ray *)ray)->until = lv_min(((lv_ray *)ray)->until, lv_triangle_ray(triangle, ray));
}

static measurement measure_triangles(lv_comparison *comparison, lv_vec2 point) {
    const lv_world *world = comparison->list->world;
    const double near = lv_world_height_or(world, point, lv_world_uncut_height_or(world, point, 0));
    lv_ray down = vertical_ray(world, point);
    const lv_vec2 at = lv_vec3_xy(lv_ray_at(&down, -near));
    const lv_rect around = lv_rect_grow((lv_rect){at, at}, smaller_cell(world) / 4);
    lv_terrain_visit_triangles(&comparison->collision, lv_aabb_from_rect(around, -LV_MAX_COORDINATE, LV_MAX_COORDINATE),
                               clip_ray_to_triangle, &down);
    return pair_with_query(world, LV_PROBE_TRIANGLES, point, isfinite(down.until) ? -down.until : NAN);
}

// On tilted terrain the ray may only graze a ridge. It is then retried slightly to each side.
static void probe_triangles(lv_comparison *comparison, lv_vec2 point) {
    measurement m = measure_triangles(comparison, point);
    for (int heading = 0; isinf(difference(m)) && heading < 360; heading += 45) {
        const measurement beside = measure_triangles(
            comparison, lv_vec2_towards(point, heading, EDGE_MARGIN * pixel_size(comparison->list->world)));
        m = isinf(difference(beside)) ? m : beside;
    }
    record(comparison, LV_PROBE_TRIANGLES, m);
}

static void mark_obstructed(void *is_clear, const lv_collider *collider) {
    (void)collider;
    *(bool *)is_clear = false;
}

static bool is_flat_and_clear(lv_comparison *comparison, lv_sphere space, lv_vec3 normal) {
    const lv_world *world = comparison->list->world;
    bool is_clear = true;
    for (int heading = 0; is_clear && heading < 360; heading += 30) {
        const lv_vec2 p = lv_vec2_towards(lv_vec3_xy(space.centre), heading, space.radius);
        const lv_vec3 beside = {p.x, p.y, lv_world_height_or(world, p, NAN)};
        is_clear = fabs(lv_vec3_dot(normal, lv_vec3_sub(beside, space.centre))) < FLAT_TOLERANCE;
    }
    space.centre = lv_world_to_terrain(world, space.centre);
    lv_collision_world_trim(&comparison->collision);
    if (is_clear)
        lv_collider_query_world(&comparison->collision, &(lv_collider_query){.box = lv_aabb_around(space),
                                                                             .with_scenery = true,
                                                                             .visit = mark_obstructed,
                                                                             .context = &is_clear});
    return is_clear;
}

// Throws a ball straight at the ground, fast enough to tunnel through it in one tick.
static bool probe_ball(lv_comparison *comparison, lv_vec2 point, lv_error *err) {
    const lv_world *world = comparison->list->world;
    const double radius = lv_min(BALL_RADIUS, smaller_cell(world) / 16);
    lv_ground ground;
    if (radius < MIN_BALL_RADIUS || comparison->agreement.of[LV_PROBE_BALLS].count == LV_MAX_AUDIT_BALLS ||
        !lv_world_ground(world, point, &ground))
        return true;
    const lv_vec3 foot = {point.x, point.y, ground.z};
    if (ground.normal.z < LV_WALKABLE ||
        !is_flat_and_clear(comparison, (lv_sphere){foot, BALL_CLEARANCE * radius}, ground.normal))
        return true;
    const lv_ball_launch launch = {{lv_vec3_add_scaled(foot, ground.normal, 2 * radius), radius},
                                   lv_vec3_scale(ground.normal, -4 * radius / LV_BODY_TICK)};
    if (!lv_bodies_add(&comparison->bodies, launch, err))
        return false;
    bool ok = true;
    for (int tick = 0; ok && tick < BALL_TICKS; tick++)
        ok = lv_bodies_tick(&comparison->bodies, err);
    const lv_vec3 centre = comparison->bodies.balls.items[0].motion.transform.origin;
    const double gap = lv_vec3_dot(ground.normal, lv_vec3_sub(centre, foot)) - radius;
    lv_bodies_remove_oldest(&comparison->bodies);
    record(comparison, LV_PROBE_BALLS, (measurement){point, ground.z + gap / ground.normal.z, ground.z});
    return ok;
}

bool lv_comparison_check(lv_comparison *comparison, lv_vec2 point, lv_error *err) {
    comparison->agreement.points++;
    probe_triangles(comparison, point);
    return probe_pixels(comparison, point, err) && probe_ray(comparison, point, err) &&
           probe_ball(comparison, point, err) && lv_collision_world_check(&comparison->collision, err) &&
           (!comparison->list->out_of_memory || lv_out_of_memory(err));
}
