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
} WITNESSES[LV_WITNESSES] = {{"pixels", "drawn ground"},
                             {"rays", "ground that rays meet"},
                             {"triangles", "collided ground"},
                             {"balls", "ground that balls land on"}};

const char *lv_witness_name(lv_witness witness) {
    return WITNESSES[witness].name;
}

double lv_agreement_of_physics(const lv_agreement *a) {
    return lv_max(a->of[LV_WITNESS_RAYS].worst,
                  lv_max(a->of[LV_WITNESS_TRIANGLES].worst, a->of[LV_WITNESS_BALLS].worst));
}

bool lv_hearing_open(lv_hearing *h, lv_ledger *ledger, lv_stage *stage, lv_error *err) {
    *h = (lv_hearing){ledger, stage, lv_solids_of(ledger->world)};
    return lv_bodies_open(&h->bodies, &h->solids, err);
}

void lv_hearing_close(lv_hearing *h) {
    lv_bodies_close(&h->bodies);
    lv_solids_free(&h->solids);
}

static double smaller_cell(const lv_world *world) {
    const lv_vec2 cell = lv_world_source(world)->land.grid.cell;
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

static double tolerance_of(lv_witness witness, statement s) {
    return witness == LV_WITNESS_PIXELS ? LV_DRAWN_TOLERANCE + FLOAT_ROUNDINGS * FLT_EPSILON * fmax(fabs(s.told), 0)
                                        : LV_PHYSICS_TOLERANCE;
}

// Where the queried ground breaks off or steps, it takes the side that the witness took.
static statement compare(const lv_world *world, lv_witness witness, lv_vec2 point, double told) {
    const statement plain = {point, told, lv_world_height_or(world, point, NAN)};
    const double tolerance = tolerance_of(witness, plain);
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

static void note(lv_hearing *h, lv_witness witness, statement s) {
    lv_testimony *testimony = &h->agreement.of[witness];
    if (isinf(difference(s))) {
        testimony->unmatched++;
    } else if (!isnan(s.told)) {
        testimony->count++;
        testimony->sum += difference(s);
        testimony->worst = lv_max(testimony->worst, difference(s));
    }
}

static void judge(lv_hearing *h, lv_witness witness, statement s) {
    if (difference(s) <= tolerance_of(witness, s))
        return;
    const lv_world *world = h->ledger->world;
    const bool has_both = isfinite(difference(s));
    const lv_vec3 at = lv_world_to_land(world, (lv_vec3){s.point.x, s.point.y, isnan(s.queried) ? s.told : s.queried});
    const double half = smaller_cell(world) / 4;
    lv_finding finding = lv_finding_of_land(world, LV_FINDING_DISAGREEMENT, WITNESSES[witness].subject, at,
                                            (lv_box){{-half, -half, 0}, {half, half, 0}});
    snprintf(finding.cause, sizeof finding.cause, "%s",
             isnan(s.told)        ? "missing where a query finds ground"
             : !has_both          ? "there where a query finds none"
             : s.told > s.queried ? "above the queried ground"
                                  : "below the queried ground");
    if (has_both) {
        finding.amount = difference(s);
        finding.to = lv_world_to_land(world, (lv_vec3){s.point.x, s.point.y, s.told});
    }
    lv_ledger_add(h->ledger, &finding);
    h->agreement.of[witness].faults++;
}

static void hear(lv_hearing *h, lv_witness witness, statement s) {
    note(h, witness, s);
    judge(h, witness, s);
}

static bool hear_pixels(lv_hearing *h, lv_vec2 spot, lv_error *err) {
    const lv_world *world = h->ledger->world;
    const double pixel = pixel_size(world), middle = (PROBE_SIDE - 1) / 2.0;
    const lv_camera camera = {.is_top = true, .region = lv_rect_grow((lv_rect){spot, spot}, pixel * PROBE_SIDE / 2)};
    const lv_view view = lv_view_of(&camera, PROBE_SIDE, PROBE_SIDE);
    const lv_plan_options plan = {.quality = h->stage->options.quality,
                                  .hidden = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_TERRAIN),
                                  .exact_land = true,
                                  .is_bare = true,
                                  .moment = LV_USUAL_MOMENT};
    const lv_draw_list *list = lv_plan(h->stage->planner, &view, &plan, err);
    lv_capture capture = {0};
    const bool ok =
        list && lv_renderer_capture(h->stage->renderer, list, (lv_draw_options){.probe = true}, &capture, err);
    statement worst = {0};
    for (int row = 0; ok && row < PROBE_SIDE; row++) {
        for (int col = 0; col < PROBE_SIDE; col++) {
            const lv_vec2 point = {spot.x + (col - middle) * pixel, spot.y - (row - middle) * pixel};
            const statement s = compare(world, LV_WITNESS_PIXELS, point, capture.z[row * PROBE_SIDE + col] + NUDGE);
            note(h, LV_WITNESS_PIXELS, s);
            worst = difference(s) > difference(worst) ? s : worst;
        }
    }
    judge(h, LV_WITNESS_PIXELS, worst);
    lv_capture_free(&capture);
    return ok;
}

// On the land. Its t is minus the height in the world.
static lv_ray plumb_line(const lv_world *world, lv_vec2 spot) {
    return lv_ray_within((lv_ray){{spot.x, spot.y, 0}, {0, 0, -1}, -INFINITY, INFINITY}, lv_world_placement(world), 1);
}

static bool is_in_cut(void *world, lv_vec3 on_land) {
    return lv_world_is_cut(world, lv_vec3_xy(on_land));
}

// Rooms are left out, because a query knows nothing of them.
static bool hear_ray(lv_hearing *h, lv_vec2 spot, lv_error *err) {
    lv_world *world = h->ledger->world;
    const lv_pyramid *pyramid = lv_world_pyramid(world);
    if (!pyramid)
        return lv_out_of_memory(err);
    const lv_ray down = plumb_line(world, spot);
    lv_land_hit hit;
    const double z = lv_land_ray(pyramid, &down, (lv_land_gaps){is_in_cut, world}, &hit) ? -hit.distance : NAN;
    hear(h, LV_WITNESS_RAYS, compare(world, LV_WITNESS_RAYS, spot, z));
    return true;
}

static void meet_triangle(void *ray, const lv_triangle *triangle) {
    ((lv_ray *)ray)->until = lv_min(((lv_ray *)ray)->until, lv_triangle_ray(triangle, ray));
}

static statement ask_triangles(lv_hearing *h, lv_vec2 spot) {
    const lv_world *world = h->ledger->world;
    const double near = lv_world_height_or(world, spot, lv_world_uncut_height_or(world, spot, 0));
    lv_ray down = plumb_line(world, spot);
    const lv_vec2 at = lv_vec3_xy(lv_ray_at(&down, -near));
    const lv_rect around = lv_rect_grow((lv_rect){at, at}, smaller_cell(world) / 4);
    lv_ground_visit(&h->solids, lv_box_over(around, -LV_FURTHEST, LV_FURTHEST), meet_triangle, &down);
    return compare(world, LV_WITNESS_TRIANGLES, spot, isfinite(down.until) ? -down.until : NAN);
}

// On tilted land the line may just graze a ridge. Then it is tried a little to each side.
static void hear_triangles(lv_hearing *h, lv_vec2 spot) {
    statement s = ask_triangles(h, spot);
    for (int heading = 0; isinf(difference(s)) && heading < 360; heading += 45) {
        const statement beside = ask_triangles(h, lv_vec2_towards(spot, heading, DOUBT * pixel_size(h->ledger->world)));
        s = isinf(difference(beside)) ? s : beside;
    }
    hear(h, LV_WITNESS_TRIANGLES, s);
}

static void note_obstacle(void *is_clear, const lv_solid *solid) {
    (void)solid;
    *(bool *)is_clear = false;
}

static bool suits_a_ball(lv_hearing *h, lv_sphere room, lv_vec3 normal) {
    const lv_world *world = h->ledger->world;
    bool is_clear = true;
    for (int heading = 0; is_clear && heading < 360; heading += 30) {
        const lv_vec2 p = lv_vec2_towards(lv_vec3_xy(room.centre), heading, room.radius);
        const lv_vec3 beside = {p.x, p.y, lv_world_height_or(world, p, NAN)};
        is_clear = fabs(lv_vec3_dot(normal, lv_vec3_sub(beside, room.centre))) < FLAT;
    }
    room.centre = lv_world_to_land(world, room.centre);
    lv_solids_trim(&h->solids);
    if (is_clear)
        lv_nearby_visit(&h->solids, &(lv_nearby){lv_box_round(room), true, note_obstacle, &is_clear});
    return is_clear;
}

// It is thrown square at the ground, hard enough to go clean through in one tick.
static bool hear_ball(lv_hearing *h, lv_vec2 spot, lv_error *err) {
    const lv_world *world = h->ledger->world;
    const double radius = lv_min(BALL_RADIUS, smaller_cell(world) / 16);
    lv_ground ground;
    if (radius < SMALLEST_BALL || h->agreement.of[LV_WITNESS_BALLS].count == LV_MOST_AUDIT_BALLS ||
        !lv_world_ground(world, spot, &ground))
        return true;
    const lv_vec3 foot = {spot.x, spot.y, ground.z};
    if (ground.normal.z < LV_WALKABLE || !suits_a_ball(h, (lv_sphere){foot, BALL_ROOM * radius}, ground.normal))
        return true;
    const lv_launch launch = {{lv_vec3_along(foot, ground.normal, 2 * radius), radius},
                              lv_vec3_scale(ground.normal, -4 * radius / LV_BODY_TICK)};
    if (!lv_bodies_add(&h->bodies, launch, err))
        return false;
    bool ok = true;
    for (int tick = 0; ok && tick < BALL_TICKS; tick++)
        ok = lv_bodies_tick(&h->bodies, err);
    const lv_vec3 centre = h->bodies.balls.items[0].motion.frame.origin;
    const double gap = lv_vec3_dot(ground.normal, lv_vec3_sub(centre, foot)) - radius;
    lv_bodies_remove_oldest(&h->bodies);
    hear(h, LV_WITNESS_BALLS, (statement){spot, ground.z + gap / ground.normal.z, ground.z});
    return ok;
}

bool lv_hearing_try(lv_hearing *h, lv_vec2 spot, lv_error *err) {
    h->agreement.spots++;
    hear_triangles(h, spot);
    return hear_pixels(h, spot, err) && hear_ray(h, spot, err) && hear_ball(h, spot, err) &&
           lv_solids_check(&h->solids, err) && (!h->ledger->out_of_memory || lv_out_of_memory(err));
}
