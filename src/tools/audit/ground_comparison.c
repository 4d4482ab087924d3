#include "tools/audit/ground_comparison.h"

#include <stdio.h>

#include "terrain/ray.h"
#include "tools/audit/gap.h"
#include "world/placement.h"

// Metres. The shader has its own copy, so that a change to either is caught.
#define NUDGE 0.01

// GL moves each corner of a triangle by up to 1/256 of a pixel, which on a cliff is a real height unless pixels are
// this small.
#define PIXELS_IN_CELL 2048.0

// Pixels. A point this near to a rim or a seam may be put on either side of it.
#define DOUBT (1.0 / 16)

#define FLOAT_ROUNDINGS 4 // that a height meets on its way through GL

enum { PROBE_SIDE = 5 }; // pixels. It is odd, so that the middle one's centre is the spot

#define BALL_RADIUS 0.25   // metres, unless cells are small
#define SMALLEST_BALL 0.02 // metres: a smaller one falls further than its own radius while it is watched
#define BALL_ROOM 3.0      // radii of flat, clear ground that it needs round it
#define FLAT 1e-6          // metres

enum { BALL_TICKS = 3 }; // one to land, and the rest to sink in if it can

static const struct {
    const char *name, *subject;
} PROBES[LV_PROBES] = {{"pixels", "drawn ground"},
                       {"rays", "ground that rays meet"},
                       {"triangles", "collided ground"},
                       {"balls", "ground that balls land on"}};

const char *lv_probe_name(lv_probe probe) {
    return PROBES[probe].name;
}

double lv_agreement_of_physics(const lv_agreement *a) {
    return lv_max(a->of[LV_PROBE_RAYS].worst, lv_max(a->of[LV_PROBE_TRIANGLES].worst, a->of[LV_PROBE_BALLS].worst));
}

bool lv_comparison_open(lv_comparison *h, lv_finding_list *list, lv_render_session *session, lv_error *err) {
    *h = (lv_comparison){list, session, lv_collision_world_make(list->world, (lv_budget){0})};
    return lv_bodies_open(&h->bodies, &h->collision, err);
}

void lv_comparison_close(lv_comparison *h) {
    lv_bodies_close(&h->bodies);
    lv_collision_world_free(&h->collision);
}

static double smaller_cell(const lv_world *world) {
    const lv_vec2 cell = lv_world_grid(world)->cell;
    return lv_min(cell.x, cell.y);
}

static double pixel_size(const lv_world *world) {
    return smaller_cell(world) / PIXELS_IN_CELL;
}

// Heights are NaN where there is no ground.
typedef struct statement {
    lv_vec2 point;
    double told, queried;
} statement;

// Infinite if just one of the two has ground.
static double difference(statement s) {
    return isnan(s.told) && isnan(s.queried) ? 0 : isnan(s.told - s.queried) ? INFINITY : fabs(s.told - s.queried);
}

static double tolerance_of(lv_probe probe, statement s) {
    return probe == LV_PROBE_PIXELS ? LV_DRAWN_TOLERANCE + FLOAT_ROUNDINGS * FLT_EPSILON * fmax(fabs(s.told), 0)
                                    : LV_PHYSICS_TOLERANCE;
}

// Where the queried ground breaks off or steps, it takes the side that the witness took.
static statement compare(const lv_world *world, lv_probe probe, lv_vec2 point, double told) {
    const statement plain = {point, told, lv_world_height_or(world, point, NAN)};
    const double tolerance = tolerance_of(probe, plain);
    for (int heading = 0; difference(plain) > tolerance && heading < 360; heading += 45) {
        const lv_vec2 beside = lv_vec2_towards(point, heading, DOUBT * pixel_size(world));
        lv_ground ground = {NAN, {0, 0, 1}};
        const bool has_ground = lv_world_ground(world, beside, &ground);
        const double back = lv_vec2_dot(lv_vec3_xy(ground.normal), lv_vec2_sub(beside, point)) / ground.normal.z;
        const statement other = {point, told, has_ground ? ground.z + back : NAN};
        if (difference(other) <= tolerance)
            return other;
    }
    return plain;
}

static void note(lv_comparison *h, lv_probe probe, statement s) {
    lv_probe_stats *stats = &h->agreement.of[probe];
    if (isinf(difference(s))) {
        stats->unmatched++;
    } else if (!isnan(s.told)) {
        stats->count++;
        stats->sum += difference(s);
        stats->worst = lv_max(stats->worst, difference(s));
    }
}

static void check(lv_comparison *h, lv_probe probe, statement s) {
    if (difference(s) <= tolerance_of(probe, s))
        return;
    const lv_world *world = h->list->world;
    const bool has_both = isfinite(difference(s));
    const lv_vec3 at =
        lv_world_to_terrain(world, (lv_vec3){s.point.x, s.point.y, isnan(s.queried) ? s.told : s.queried});
    const double half = smaller_cell(world) / 4;
    lv_finding finding = lv_finding_of_terrain(world, LV_FINDING_DISAGREEMENT, PROBES[probe].subject, at,
                                               (lv_aabb){{-half, -half, 0}, {half, half, 0}});
    snprintf(finding.cause, sizeof finding.cause, "%s",
             isnan(s.told)        ? "missing where a query finds ground"
             : !has_both          ? "there where a query finds none"
             : s.told > s.queried ? "above the queried ground"
                                  : "below the queried ground");
    if (has_both) {
        finding.amount = difference(s);
        finding.to = lv_world_to_terrain(world, (lv_vec3){s.point.x, s.point.y, s.told});
    }
    lv_finding_list_add(h->list, &finding);
    h->agreement.of[probe].faults++;
}

static void hear(lv_comparison *h, lv_probe probe, statement s) {
    note(h, probe, s);
    check(h, probe, s);
}

static bool hear_pixels(lv_comparison *h, lv_vec2 spot, lv_error *err) {
    const lv_world *world = h->list->world;
    const double pixel = pixel_size(world), middle = (PROBE_SIDE - 1) / 2.0;
    const lv_camera camera = {.is_top = true, .region = lv_rect_grow((lv_rect){spot, spot}, pixel * PROBE_SIDE / 2)};
    const lv_view view = lv_view_of(&camera, PROBE_SIDE, PROBE_SIDE);
    const lv_frame_options options = {.quality = h->render->options.quality,
                                      .hidden = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_TERRAIN),
                                      .exact_terrain = true,
                                      .is_bare = true,
                                      .time_of_day = LV_DEFAULT_TIME_OF_DAY};
    const lv_draw_list *list = lv_frame_build(h->render->frame_builder, &view, &options, err);
    lv_capture capture = {0};
    const bool ok =
        list && lv_renderer_capture(h->render->renderer, list, (lv_draw_options){.probe = true}, &capture, err);
    statement worst = {0};
    for (int row = 0; ok && row < PROBE_SIDE; row++) {
        for (int col = 0; col < PROBE_SIDE; col++) {
            const lv_vec2 point = {spot.x + (col - middle) * pixel, spot.y - (row - middle) * pixel};
            const statement s = compare(world, LV_PROBE_PIXELS, point, capture.z[row * PROBE_SIDE + col] + NUDGE);
            note(h, LV_PROBE_PIXELS, s);
            worst = difference(s) > difference(worst) ? s : worst;
        }
    }
    check(h, LV_PROBE_PIXELS, worst);
    lv_capture_free(&capture);
    return ok;
}

// On the land. Its t is minus the height in the world.
static lv_ray plumb_line(const lv_world *world, lv_vec2 spot) {
    return lv_ray_to_local((lv_ray){{spot.x, spot.y, 0}, {0, 0, -1}, -INFINITY, INFINITY}, lv_world_placement(world),
                           1);
}

static bool is_in_cutout(void *world, lv_vec3 on_terrain) {
    return lv_world_is_cut(world, lv_vec3_xy(on_terrain));
}

// Rooms are left out, because a query knows nothing of them.
static bool hear_ray(lv_comparison *h, lv_vec2 spot, lv_error *err) {
    lv_world *world = h->list->world;
    const lv_minmax_tree *minmax_tree = lv_world_minmax_tree(world);
    if (!minmax_tree)
        return lv_out_of_memory(err);
    const lv_ray down = plumb_line(world, spot);
    lv_heightfield_hit hit;
    const double z = lv_heightfield_raycast(minmax_tree, &down, (lv_heightfield_gaps){is_in_cutout, world}, &hit)
                         ? -hit.distance
                         : NAN;
    hear(h, LV_PROBE_RAYS, compare(world, LV_PROBE_RAYS, spot, z));
    return true;
}

static void meet_triangle(void *ray, const lv_triangle *triangle) {
    ((lv_ray *)ray)->until = lv_min(((lv_ray *)ray)->until, lv_triangle_ray(triangle, ray));
}

static statement ask_triangles(lv_comparison *h, lv_vec2 spot) {
    const lv_world *world = h->list->world;
    const double near = lv_world_height_or(world, spot, lv_world_uncut_height_or(world, spot, 0));
    lv_ray down = plumb_line(world, spot);
    const lv_vec2 at = lv_vec3_xy(lv_ray_at(&down, -near));
    const lv_rect around = lv_rect_grow((lv_rect){at, at}, smaller_cell(world) / 4);
    lv_terrain_visit_triangles(&h->collision, lv_aabb_from_rect(around, -LV_MAX_COORDINATE, LV_MAX_COORDINATE),
                               meet_triangle, &down);
    return compare(world, LV_PROBE_TRIANGLES, spot, isfinite(down.until) ? -down.until : NAN);
}

// On tilted land the line may just graze a ridge. Then it is tried a little to each side.
static void hear_triangles(lv_comparison *h, lv_vec2 spot) {
    statement s = ask_triangles(h, spot);
    for (int heading = 0; isinf(difference(s)) && heading < 360; heading += 45) {
        const statement beside = ask_triangles(h, lv_vec2_towards(spot, heading, DOUBT * pixel_size(h->list->world)));
        s = isinf(difference(beside)) ? s : beside;
    }
    hear(h, LV_PROBE_TRIANGLES, s);
}

static void note_obstacle(void *is_clear, const lv_collider *collider) {
    (void)collider;
    *(bool *)is_clear = false;
}

static bool suits_a_ball(lv_comparison *h, lv_sphere room, lv_vec3 normal) {
    const lv_world *world = h->list->world;
    bool is_clear = true;
    for (int heading = 0; is_clear && heading < 360; heading += 30) {
        const lv_vec2 p = lv_vec2_towards(lv_vec3_xy(room.centre), heading, room.radius);
        const lv_vec3 beside = {p.x, p.y, lv_world_height_or(world, p, NAN)};
        is_clear = fabs(lv_vec3_dot(normal, lv_vec3_sub(beside, room.centre))) < FLAT;
    }
    room.centre = lv_world_to_terrain(world, room.centre);
    lv_collision_world_trim(&h->collision);
    if (is_clear)
        lv_nearby_visit(&h->collision, &(lv_nearby){lv_aabb_round(room), true, note_obstacle, &is_clear});
    return is_clear;
}

// It is thrown square at the ground, hard enough to go clean through in one tick.
static bool hear_ball(lv_comparison *h, lv_vec2 spot, lv_error *err) {
    const lv_world *world = h->list->world;
    const double radius = lv_min(BALL_RADIUS, smaller_cell(world) / 16);
    lv_ground ground;
    if (radius < SMALLEST_BALL || h->agreement.of[LV_PROBE_BALLS].count == LV_MAX_AUDIT_BALLS ||
        !lv_world_ground(world, spot, &ground))
        return true;
    const lv_vec3 foot = {spot.x, spot.y, ground.z};
    if (ground.normal.z < LV_WALKABLE || !suits_a_ball(h, (lv_sphere){foot, BALL_ROOM * radius}, ground.normal))
        return true;
    const lv_launch launch = {{lv_vec3_add_scaled(foot, ground.normal, 2 * radius), radius},
                              lv_vec3_scale(ground.normal, -4 * radius / LV_BODY_TICK)};
    if (!lv_bodies_add(&h->bodies, launch, err))
        return false;
    bool ok = true;
    for (int tick = 0; ok && tick < BALL_TICKS; tick++)
        ok = lv_bodies_tick(&h->bodies, err);
    const lv_vec3 centre = h->bodies.balls.items[0].motion.transform.origin;
    const double gap = lv_vec3_dot(ground.normal, lv_vec3_sub(centre, foot)) - radius;
    lv_bodies_remove_oldest(&h->bodies);
    hear(h, LV_PROBE_BALLS, (statement){spot, ground.z + gap / ground.normal.z, ground.z});
    return ok;
}

bool lv_comparison_check(lv_comparison *h, lv_vec2 spot, lv_error *err) {
    h->agreement.points++;
    hear_triangles(h, spot);
    return hear_pixels(h, spot, err) && hear_ray(h, spot, err) && hear_ball(h, spot, err) &&
           lv_collision_world_check(&h->collision, err) && (!h->list->out_of_memory || lv_out_of_memory(err));
}
