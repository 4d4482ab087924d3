#include "physics/ball.h"

#include "physics/raycast.h"

// Metres.
#define DEEPEST 0.002 // that its motion may take it into a surface, whatever the solver says
#define ABYSS 20.0    // below the lowest land
#define UNCHANGED 1e-9

// Metres a second.
#define GENTLE 1.0 // a slower hit does not bounce
#define STILL 0.02

#define DROWSY_TIME 0.5 // seconds that it must be still before it sleeps
#define MARGIN 0.5      // radii, by which surroundings are gathered wide, so that they last a slow ball many ticks
#define SAME_WAY 0.95   // the cosine between the normals of what was hit and what is bounced off

lv_vec3 lv_ball_intent(const lv_ball *ball) {
    const lv_vec3 velocity = ball->motion.velocity;
    return lv_ball_is_moving(ball)
               ? lv_vec3_scale((lv_vec3){velocity.x, velocity.y, velocity.z - LV_GRAVITY * LV_BODY_TICK}, LV_BODY_TICK)
               : (lv_vec3){0, 0, 0};
}

static bool is_gathered(const lv_ball *ball, lv_vec3 centre) {
    const lv_capsule c = ball->gathered;
    return lv_vec3_distance(lv_segment_nearest(c.from, c.to, centre), centre) + ball->radius + LV_TOUCHING <= c.radius;
}

static const lv_surroundings *surroundings_of(lv_court *court, lv_ball *ball, lv_vec3 from, lv_vec3 motion) {
    const lv_vec3 to = lv_vec3_add(from, motion);
    if (is_gathered(ball, from) && is_gathered(ball, to))
        return &ball->around;
    const double reach = (1 + MARGIN) * ball->radius;
    ball->gathered = (lv_capsule){from, to, reach};
    lv_surroundings_gather(&ball->around, court->solids,
                           lv_box_union(lv_box_round((lv_sphere){from, reach}), lv_box_round((lv_sphere){to, reach})),
                           ball->gathered, ball->where);
    return &ball->around;
}

static void find_contacts(lv_court *court, lv_ball *ball, lv_vec3 motion) {
    const lv_sphere sphere = lv_ball_sphere(ball);
    court->solids->out_of_memory |=
        !lv_contacts_find(surroundings_of(court, ball, sphere.centre, motion), sphere, motion, &court->contacts);
    for (size_t i = 0; i < court->contacts.count; i++)
        ball->deepest = lv_max(ball->deepest, -court->contacts.items[i].gap);
}

static lv_vec3 find_bed(lv_court *court, lv_ball *ball) {
    find_contacts(court, ball, (lv_vec3){0, 0, 0});
    lv_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < court->contacts.count; i++)
        sum = lv_vec3_add(sum, lv_vec3_sub(court->contacts.items[i].point, ball->motion.frame.origin));
    return sum;
}

static void locate(lv_court *court, lv_ball *ball) {
    const lv_whereabouts where = lv_solids_locate(court->solids, ball->motion.frame.origin, ball->where);
    if (where.room != ball->where.room || where.presence != ball->where.presence)
        ball->gathered.radius = 0;
    ball->where = where;
    ball->side = lv_ground_side_of(court->solids->world, ball->motion.frame.origin);
}

static void stop(lv_ball *ball) {
    ball->motion.velocity = ball->motion.spin = ball->rebound = (lv_vec3){0, 0, 0};
    ball->before = ball->motion.frame;
    lv_body_set_motion(ball->body, ball->motion);
}

void lv_ball_wake(lv_ball *ball) {
    ball->still_for = ball->is_asleep ? LV_BODY_TICK : ball->still_for; // not zero, or it would wake others in turn
    ball->is_asleep = false;
    lv_body_hold(ball->body, ball->is_gone);
}

static bool is_buried(const lv_ball *ball) {
    return ball->side == LV_UNDER_GROUND && ball->where.presence != LV_IN_ROOM;
}

void lv_ball_teleport(lv_court *court, lv_ball *ball, lv_vec3 centre) {
    ball->motion.frame.origin = centre;
    ball->gathered.radius = 0;
    locate(court, ball);
    if (is_buried(ball)) {
        ball->motion.frame.origin = lv_ground_surface(court->solids->world, lv_ball_sphere(ball));
        ball->where = (lv_whereabouts){LV_OUTDOORS};
        locate(court, ball);
    }
    ball->fate = ball->side == LV_OVER_GROUND || ball->where.room ? LV_AT_LARGE : LV_IN_A_GAP;
    ball->is_gone = false;
    stop(ball);
    lv_ball_wake(ball);
    ball->still_for = 0;
}

lv_ball lv_ball_new(lv_court *court, lv_launch launch) {
    lv_ball ball = {.motion.frame = LV_UNMOVED,
                    .radius = launch.sphere.radius,
                    .bounce = launch.bounce,
                    .where = {launch.room ? LV_IN_ROOM : LV_OUTDOORS, launch.room},
                    .body = lv_solver_add(court->solver, launch.sphere.radius)};
    lv_ball_teleport(court, &ball, launch.sphere.centre);
    ball.motion.velocity = launch.velocity;
    lv_body_set_motion(ball.body, ball.motion);
    return ball;
}

void lv_ball_free(lv_ball *ball) {
    lv_solver_remove(ball->body);
    lv_surroundings_free(&ball->around);
}

bool lv_ball_follow_world(lv_court *court, lv_ball *ball) {
    const bool was_falling_away = ball->is_gone || is_buried(ball);
    ball->gathered.radius = 0;
    locate(court, ball);
    if (was_falling_away || !is_buried(ball))
        return ball->is_asleep && lv_vec3_distance(find_bed(court, ball), ball->bed) > UNCHANGED;
    lv_ball_teleport(court, ball, ball->motion.frame.origin);
    return true;
}

// A contact that looks ahead brings the ball just to the surface, so the bounce has to wait for the tick after.
void lv_ball_begin_tick(lv_court *court, lv_ball *ball) {
    const lv_vec3 rebound = ball->rebound, intent = lv_ball_intent(ball);
    const double speed = lv_vec3_length(rebound);
    double hardest = GENTLE;
    ball->rebound = (lv_vec3){0, 0, 0};
    find_contacts(court, ball, intent);
    for (size_t i = 0; i < court->contacts.count; i++) {
        const lv_contact contact = court->contacts.items[i];
        const bool bounces = contact.share == 0 && lv_vec3_dot(contact.normal, rebound) > SAME_WAY * speed;
        const double approach = -lv_vec3_dot(ball->motion.velocity, contact.normal);
        if (!bounces && approach > hardest) {
            hardest = approach;
            ball->rebound = lv_vec3_scale(contact.normal, ball->bounce * approach);
        }
        lv_solver_touch(court->solver, ball->body, ball->radius, NULL, contact, bounces ? speed : 0);
    }
}

static bool has_crossed_the_land(const lv_court *court, const lv_ball *ball) {
    const lv_vec3 way = lv_vec3_sub(ball->motion.frame.origin, ball->before.origin);
    if (lv_vec3_length(way) == 0)
        return true;
    const lv_hit hit = lv_raycast(court->solids, ball->before.origin, way, LV_KINDS_OF(LV_KIND_TERRAIN));
    return hit.kind == LV_KIND_TERRAIN && hit.distance <= lv_vec3_length(way);
}

static lv_fate fate_of(const lv_court *court, const lv_ball *ball) {
    if (ball->side == LV_OVER_GROUND || ball->where.presence == LV_IN_ROOM)
        return LV_AT_LARGE;
    if (ball->fate != LV_AT_LARGE)
        return ball->fate;
    return ball->side == LV_UNDER_GROUND && (ball->where.room || has_crossed_the_land(court, ball)) ? LV_BELOW_GROUND
                                                                                                    : LV_IN_A_GAP;
}

static bool is_in_the_abyss(const lv_court *court, const lv_ball *ball) {
    const lv_vec3 centre = ball->motion.frame.origin;
    const lv_pyramid *pyramid = lv_world_pyramid(court->solids->world);
    if (!pyramid)
        return true;
    const lv_box land = lv_pyramid_bounds(pyramid, lv_grid_root(&pyramid->land.grid));
    return centre.z < lv_box_place(land, lv_world_placement(court->solids->world), 1).min.z - ABYSS &&
           !lv_raycast_finds_anything_below(court->solids, centre);
}

// The solver can send a ball another way than the one for which its contacts were found: off a slope into a wall, or
// knocked by another ball. So its whole move is swept again.
void lv_ball_end_tick(lv_court *court, lv_ball *ball) {
    ball->before = ball->motion.frame;
    ball->motion = lv_body_motion(ball->body);
    const lv_vec3 from = ball->before.origin, way = lv_vec3_sub(ball->motion.frame.origin, from);
    lv_sphere core = {from, ball->radius - DEEPEST};
    if (lv_contacts_first(surroundings_of(court, ball, from, way), core, way).share <= 1) {
        // Sliding may take it anywhere within the length of its move.
        const double reach = lv_vec3_length(way) + ball->radius;
        lv_surroundings_gather(&ball->around, court->solids, lv_box_round((lv_sphere){from, reach}), ball->gathered,
                               ball->where);
        ball->gathered.radius = 0;
        ball->motion.frame.origin = lv_contacts_slide(&ball->around, core, way);
        lv_body_set_motion(ball->body, ball->motion);
    }
    locate(court, ball);
    ball->fate = fate_of(court, ball);
    const bool is_still = lv_vec3_distance(from, ball->motion.frame.origin) < STILL * LV_BODY_TICK &&
                          lv_vec3_length(ball->motion.spin) * ball->radius < STILL;
    ball->still_for = is_still ? ball->still_for + LV_BODY_TICK : 0;
    ball->is_asleep = ball->still_for >= DROWSY_TIME;
    ball->is_gone = ball->fate != LV_AT_LARGE && way.z < -GENTLE * LV_BODY_TICK && is_in_the_abyss(court, ball);
    if (lv_ball_is_moving(ball))
        return;
    stop(ball);
    lv_body_hold(ball->body, true);
    ball->bed = find_bed(court, ball);
}
