#include "physics/bodies.h"

#include <stdlib.h>
#include <string.h>

#include "model/builtin.h"

bool lv_bodies_open(lv_bodies *bodies, lv_solids *solids, lv_error *err) {
    *bodies = (lv_bodies){.court = {solids, lv_solver_open()}};
    return bodies->court.solver || lv_out_of_memory(err);
}

void lv_bodies_close(lv_bodies *bodies) {
    for (size_t i = 0; i < bodies->balls.count; i++)
        lv_ball_free(&bodies->balls.items[i]);
    free(bodies->balls.items);
    free(bodies->court.contacts.items);
    lv_solver_close(bodies->court.solver);
    *bodies = (lv_bodies){0};
}

bool lv_bodies_add(lv_bodies *bodies, lv_launch launch, lv_error *err) {
    if (bodies->balls.count == LV_MOST_BALLS)
        return LV_FAIL(err, LV_ERROR_LIMIT, "there can be no more than %d balls", LV_MOST_BALLS);
    return lv_ground_check_size(bodies->court.solids->world, launch.sphere.radius, "a ball", err) &&
           (LV_PUSH(&bodies->balls, lv_ball_new(&bodies->court, launch)) || lv_out_of_memory(err));
}

static void wake_all(lv_bodies *bodies) {
    for (size_t i = 0; i < bodies->balls.count; i++)
        lv_ball_wake(&bodies->balls.items[i]);
}

void lv_bodies_remove_oldest(lv_bodies *bodies) {
    lv_ball_free(bodies->balls.items);
    memmove(bodies->balls.items, bodies->balls.items + 1, --bodies->balls.count * sizeof(lv_ball));
    wake_all(bodies); // some may have lain on it
}

void lv_bodies_follow_world(lv_bodies *bodies) {
    bool has_changed = false;
    for (size_t i = 0; i < bodies->balls.count; i++)
        has_changed |= lv_ball_follow_world(&bodies->court, &bodies->balls.items[i]);
    if (has_changed)
        wake_all(bodies);
}

bool lv_bodies_are_moving(const lv_bodies *bodies) {
    for (size_t i = 0; i < bodies->balls.count; i++)
        if (lv_ball_is_moving(&bodies->balls.items[i]))
            return true;
    return false;
}

// All that a ball may touch in this tick.
static lv_box reach_of(const void *bodies, size_t index) {
    const lv_ball *ball = &((const lv_bodies *)bodies)->balls.items[index];
    const lv_sphere now = {ball->motion.frame.origin, ball->radius + LV_TOUCHING};
    const lv_sphere then = {lv_vec3_add(now.centre, lv_ball_intent(ball)), now.radius};
    return ball->is_gone ? LV_EMPTY_BOX : lv_box_union(lv_box_round(now), lv_box_round(then));
}

// One ball, and its neighbours in turn.
typedef struct meeting {
    lv_bodies *bodies;
    lv_ball *ball;
} meeting;

static bool meet(const lv_ball *a, const lv_ball *b, lv_contact *contact) {
    return lv_contact_between(lv_ball_sphere(a), lv_ball_sphere(b), lv_vec3_sub(lv_ball_intent(a), lv_ball_intent(b)),
                              contact);
}

static void disturb(void *context, size_t index) {
    const meeting *m = context;
    lv_ball *other = &m->bodies->balls.items[index];
    lv_contact contact;
    if (other->is_asleep && meet(m->ball, other, &contact))
        lv_ball_wake(other);
}

// A sleeper is as firm as the ground.
static void touch(void *context, size_t index) {
    const meeting *m = context;
    const lv_ball *other = &m->bodies->balls.items[index];
    lv_contact contact;
    if ((other->is_asleep || other > m->ball) && meet(m->ball, other, &contact))
        lv_solver_touch(m->bodies->court.solver, m->ball->body, m->ball->radius, other->is_asleep ? NULL : other->body,
                        contact, 0);
}

bool lv_bodies_tick(lv_bodies *bodies, lv_error *err) {
    lv_ball *balls = bodies->balls.items;
    const size_t count = bodies->balls.count;
    lv_box_tree tree = {0};
    if (!lv_box_tree_build(&tree, count, reach_of, bodies))
        return lv_out_of_memory(err);
    bool has_sleepers = false;
    for (size_t i = 0; i < count; i++)
        has_sleepers |= balls[i].is_asleep;
    for (size_t i = 0; has_sleepers && i < count; i++)
        if (lv_ball_is_moving(&balls[i]) && balls[i].still_for == 0)
            lv_box_tree_near(&tree, reach_of(bodies, i), disturb, &(meeting){bodies, &balls[i]});
    for (size_t i = 0; i < count; i++) {
        if (!lv_ball_is_moving(&balls[i]))
            continue;
        lv_ball_begin_tick(&bodies->court, &balls[i]);
        lv_box_tree_near(&tree, reach_of(bodies, i), touch, &(meeting){bodies, &balls[i]});
    }
    lv_box_tree_free(&tree);
    if (!lv_solver_tick(bodies->court.solver))
        return lv_out_of_memory(err);
    for (size_t i = 0; i < count; i++)
        if (lv_ball_is_moving(&balls[i]))
            lv_ball_end_tick(&bodies->court, &balls[i]);
    return lv_solids_check(bodies->court.solids, err);
}

bool lv_bodies_show(const lv_bodies *bodies, double share, lv_things *things) {
    things->count = 0;
    for (size_t i = 0; i < bodies->balls.count; i++) {
        const lv_ball *ball = &bodies->balls.items[i];
        const lv_frame placement = lv_world_placement(bodies->court.solids->world);
        const lv_frame frame = {
            lv_frame_local(placement, lv_vec3_mix(ball->before.origin, ball->motion.frame.origin, share)),
            lv_quat_multiply(lv_quat_inverse(placement.rotation), ball->motion.frame.rotation)};
        if (!ball->is_gone && !LV_PUSH(things, (lv_thing){LV_KIND_OBJECT, lv_builtin_id(LV_BALL), frame, ball->radius,
                                                          .number = ball->where.room}))
            return false;
    }
    return true;
}
