#include "physics/ball.h"

#include "physics/raycast.h"
#include "world/placement.h"

// Metres.
#define MAX_PENETRATION 0.002 // how far a move may take a ball into a surface, whatever the solver says
#define KILL_DEPTH 20.0       // below the lowest terrain
#define EPSILON 1e-9

// Metres a second.
#define MIN_BOUNCE_SPEED 1.0 // a slower hit does not bounce
#define SLEEP_SPEED 0.02

#define SLEEP_DELAY 0.5        // seconds that a ball must be still before it sleeps
#define GATHER_MARGIN 0.5      // radii; the extra lets a slow ball reuse its triangles for many ticks
#define MIN_BOUNCE_COSINE 0.95 // between the normal that was hit and the normal to bounce off

lv_vec3 lv_ball_predicted_move(const lv_ball *ball) {
    const lv_vec3 velocity = ball->motion.velocity;
    return lv_ball_is_moving(ball)
               ? lv_vec3_scale((lv_vec3){velocity.x, velocity.y, velocity.z - LV_GRAVITY * LV_BODY_TICK}, LV_BODY_TICK)
               : (lv_vec3){0, 0, 0};
}

static bool is_gathered(const lv_ball *ball, lv_vec3 centre) {
    const lv_capsule c = ball->gathered;
    return lv_vec3_distance(lv_segment_nearest(c.from, c.to, centre), centre) + ball->radius + LV_CONTACT_TOLERANCE <=
           c.radius;
}

static const lv_nearby_triangles *nearby_triangles_of(lv_sim_context *sim, lv_ball *ball, lv_vec3 from,
                                                      lv_vec3 motion) {
    const lv_vec3 to = lv_vec3_add(from, motion);
    if (is_gathered(ball, from) && is_gathered(ball, to))
        return &ball->nearby;
    const double reach = (1 + GATHER_MARGIN) * ball->radius;
    ball->gathered = (lv_capsule){from, to, reach};
    lv_nearby_triangles_gather(
        &ball->nearby, sim->collision,
        lv_aabb_union(lv_aabb_around((lv_sphere){from, reach}), lv_aabb_around((lv_sphere){to, reach})), ball->gathered,
        ball->location);
    return &ball->nearby;
}

static void find_contacts(lv_sim_context *sim, lv_ball *ball, lv_vec3 motion) {
    const lv_sphere sphere = lv_ball_sphere(ball);
    sim->collision->out_of_memory |=
        !lv_contacts_find(nearby_triangles_of(sim, ball, sphere.centre, motion), sphere, motion, &sim->contacts);
    for (size_t i = 0; i < sim->contacts.count; i++)
        ball->max_penetration = lv_max(ball->max_penetration, -sim->contacts.items[i].gap);
}

static lv_vec3 sum_contact_offsets(lv_sim_context *sim, lv_ball *ball) {
    find_contacts(sim, ball, (lv_vec3){0, 0, 0});
    lv_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < sim->contacts.count; i++)
        sum = lv_vec3_add(sum, lv_vec3_sub(sim->contacts.items[i].point, ball->motion.transform.origin));
    return sum;
}

static void locate(lv_sim_context *sim, lv_ball *ball) {
    const lv_room_location where =
        lv_collision_world_locate(sim->collision, ball->motion.transform.origin, ball->location);
    if (where.room != ball->location.room || where.state != ball->location.state)
        ball->gathered.radius = 0;
    ball->location = where;
    ball->side = lv_ground_side_of(sim->collision->world, ball->motion.transform.origin);
}

static void stop(lv_ball *ball) {
    ball->motion.velocity = ball->motion.angular_velocity = ball->rebound = (lv_vec3){0, 0, 0};
    ball->previous_transform = ball->motion.transform;
    lv_body_set_motion(ball->body, ball->motion);
}

void lv_ball_wake(lv_ball *ball) {
    ball->still_time = ball->is_asleep ? LV_BODY_TICK : ball->still_time; // if zero, it would wake others in turn
    ball->is_asleep = false;
    lv_body_set_frozen(ball->body, ball->is_gone);
}

static bool is_buried(const lv_ball *ball) {
    return ball->side == LV_UNDER_GROUND && ball->location.state != LV_IN_ROOM;
}

void lv_ball_teleport(lv_sim_context *sim, lv_ball *ball, lv_vec3 centre) {
    ball->motion.transform.origin = centre;
    ball->gathered.radius = 0;
    locate(sim, ball);
    if (is_buried(ball)) {
        ball->motion.transform.origin = lv_ground_surface(sim->collision->world, lv_ball_sphere(ball));
        ball->location = (lv_room_location){LV_OUTDOORS};
        locate(sim, ball);
    }
    ball->status = ball->side == LV_OVER_GROUND || ball->location.room ? LV_BALL_FREE_MOVING : LV_BALL_IN_GAP;
    ball->is_gone = false;
    stop(ball);
    lv_ball_wake(ball);
    ball->still_time = 0;
}

lv_ball lv_ball_new(lv_sim_context *sim, lv_ball_launch launch) {
    lv_ball ball = {.motion.transform = LV_IDENTITY,
                    .radius = launch.sphere.radius,
                    .bounce = launch.bounce,
                    .location = {launch.room ? LV_IN_ROOM : LV_OUTDOORS, launch.room},
                    .body = lv_solver_add(sim->solver, launch.sphere.radius)};
    lv_ball_teleport(sim, &ball, launch.sphere.centre);
    ball.motion.velocity = launch.velocity;
    lv_body_set_motion(ball.body, ball.motion);
    return ball;
}

void lv_ball_free(lv_ball *ball) {
    lv_solver_remove(ball->body);
    lv_nearby_triangles_free(&ball->nearby);
}

bool lv_ball_world_changed(lv_sim_context *sim, lv_ball *ball) {
    const bool was_falling_away = ball->is_gone || is_buried(ball);
    ball->gathered.radius = 0;
    locate(sim, ball);
    if (was_falling_away || !is_buried(ball))
        return ball->is_asleep && lv_vec3_distance(sum_contact_offsets(sim, ball), ball->rest_offsets) > EPSILON;
    lv_ball_teleport(sim, ball, ball->motion.transform.origin);
    return true;
}

// A speculative contact brings the ball exactly to the surface, so the bounce is applied in the following tick.
void lv_ball_begin_tick(lv_sim_context *sim, lv_ball *ball) {
    const lv_vec3 rebound = ball->rebound, move = lv_ball_predicted_move(ball);
    const double speed = lv_vec3_length(rebound);
    double max_approach = MIN_BOUNCE_SPEED;
    ball->rebound = (lv_vec3){0, 0, 0};
    find_contacts(sim, ball, move);
    for (size_t i = 0; i < sim->contacts.count; i++) {
        const lv_contact contact = sim->contacts.items[i];
        const bool bounces = contact.fraction == 0 && lv_vec3_dot(contact.normal, rebound) > MIN_BOUNCE_COSINE * speed;
        const double approach = -lv_vec3_dot(ball->motion.velocity, contact.normal);
        if (!bounces && approach > max_approach) {
            max_approach = approach;
            ball->rebound = lv_vec3_scale(contact.normal, ball->bounce * approach);
        }
        lv_solver_add_contact(sim->solver, ball->body, ball->radius, NULL, contact, bounces ? speed : 0);
    }
}

static bool has_crossed_the_terrain(const lv_sim_context *sim, const lv_ball *ball) {
    const lv_vec3 move = lv_vec3_sub(ball->motion.transform.origin, ball->previous_transform.origin);
    if (lv_vec3_length(move) == 0)
        return true;
    const lv_hit hit = lv_raycast(sim->collision, ball->previous_transform.origin, move, LV_KINDS_OF(LV_KIND_TERRAIN));
    return hit.kind == LV_KIND_TERRAIN && hit.distance <= lv_vec3_length(move);
}

static lv_ball_status status_of(const lv_sim_context *sim, const lv_ball *ball) {
    if (ball->side == LV_OVER_GROUND || ball->location.state == LV_IN_ROOM)
        return LV_BALL_FREE_MOVING;
    if (ball->status != LV_BALL_FREE_MOVING)
        return ball->status;
    return ball->side == LV_UNDER_GROUND && (ball->location.room || has_crossed_the_terrain(sim, ball))
               ? LV_BALL_BELOW_GROUND
               : LV_BALL_IN_GAP;
}

static bool is_below_the_world(const lv_sim_context *sim, const lv_ball *ball) {
    const lv_vec3 centre = ball->motion.transform.origin;
    return centre.z < lv_world_bounds(sim->collision->world).min.z - KILL_DEPTH &&
           !lv_raycast_finds_anything_below(sim->collision, centre);
}

// The solver can move a ball in a direction that its contacts were not found for: off a slope into a wall, or when
// another ball hits it. The whole move is therefore swept again, to prevent tunnelling.
void lv_ball_end_tick(lv_sim_context *sim, lv_ball *ball) {
    ball->previous_transform = ball->motion.transform;
    ball->motion = lv_body_motion(ball->body);
    const lv_vec3 from = ball->previous_transform.origin, move = lv_vec3_sub(ball->motion.transform.origin, from);
    lv_sphere shrunk = {from, ball->radius - MAX_PENETRATION};
    if (lv_contacts_first(nearby_triangles_of(sim, ball, from, move), shrunk, move).fraction <= 1) {
        // Sliding may take the ball anywhere within the length of its move.
        const double reach = lv_vec3_length(move) + ball->radius;
        lv_nearby_triangles_gather(&ball->nearby, sim->collision, lv_aabb_around((lv_sphere){from, reach}),
                                   ball->gathered, ball->location);
        ball->gathered.radius = 0;
        ball->motion.transform.origin = lv_contacts_slide(&ball->nearby, shrunk, move);
        lv_body_set_motion(ball->body, ball->motion);
    }
    locate(sim, ball);
    ball->status = status_of(sim, ball);
    const bool is_still = lv_vec3_distance(from, ball->motion.transform.origin) < SLEEP_SPEED * LV_BODY_TICK &&
                          lv_vec3_length(ball->motion.angular_velocity) * ball->radius < SLEEP_SPEED;
    ball->still_time = is_still ? ball->still_time + LV_BODY_TICK : 0;
    ball->is_asleep = ball->still_time >= SLEEP_DELAY;
    ball->is_gone = ball->status != LV_BALL_FREE_MOVING && move.z < -MIN_BOUNCE_SPEED * LV_BODY_TICK &&
                    is_below_the_world(sim, ball);
    if (lv_ball_is_moving(ball))
        return;
    stop(ball);
    lv_body_set_frozen(ball->body, true);
    ball->rest_offsets = sum_contact_offsets(sim, ball);
}
