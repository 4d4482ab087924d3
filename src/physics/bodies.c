#include "physics/bodies.h"

#include <stdlib.h>
#include <string.h>

#include "model/builtin/builtin.h"

bool lv_bodies_open(lv_bodies *bodies, lv_collision_world *collision, lv_error *err) {
    *bodies = (lv_bodies){.sim = {collision, lv_solver_open()}};
    return bodies->sim.solver || lv_out_of_memory(err);
}

void lv_bodies_close(lv_bodies *bodies) {
    for (size_t i = 0; i < bodies->balls.count; i++)
        lv_ball_free(&bodies->balls.items[i]);
    free(bodies->balls.items);
    lv_broad_phase_free(&bodies->broad_phase);
    free(bodies->sim.contacts.items);
    lv_solver_close(bodies->sim.solver);
    *bodies = (lv_bodies){0};
}

bool lv_bodies_add(lv_bodies *bodies, lv_ball_launch launch, lv_error *err) {
    if (bodies->balls.count == LV_MAX_BALLS)
        return LV_FAIL(err, LV_ERROR_LIMIT, "there can be no more than %d balls", LV_MAX_BALLS);
    return lv_check_body_size(bodies->sim.collision->world, launch.sphere.radius, "a ball", err) &&
           (LV_PUSH(&bodies->balls, lv_ball_new(&bodies->sim, launch)) || lv_out_of_memory(err));
}

static void wake_all(lv_bodies *bodies) {
    for (size_t i = 0; i < bodies->balls.count; i++)
        lv_ball_wake(&bodies->balls.items[i]);
}

void lv_bodies_remove_oldest(lv_bodies *bodies) {
    lv_ball_free(bodies->balls.items);
    memmove(bodies->balls.items, bodies->balls.items + 1, --bodies->balls.count * sizeof(lv_ball));
    wake_all(bodies); // others may have been resting on it
}

void lv_bodies_follow_world(lv_bodies *bodies) {
    bool has_changed = false;
    for (size_t i = 0; i < bodies->balls.count; i++)
        has_changed |= lv_ball_world_changed(&bodies->sim, &bodies->balls.items[i]);
    if (has_changed)
        wake_all(bodies);
}

bool lv_bodies_are_moving(const lv_bodies *bodies) {
    for (size_t i = 0; i < bodies->balls.count; i++)
        if (lv_ball_is_moving(&bodies->balls.items[i]))
            return true;
    return false;
}

static bool find_contact(const lv_ball *a, const lv_ball *b, lv_contact *contact) {
    return lv_contact_between(lv_ball_sphere(a), lv_ball_sphere(b),
                              lv_vec3_sub(lv_ball_predicted_move(a), lv_ball_predicted_move(b)), contact);
}

static void wake_if_hit(const lv_ball *ball, lv_ball *other) {
    lv_contact contact;
    if (other->is_asleep && !ball->is_asleep && ball->still_time == 0 && find_contact(ball, other, &contact))
        lv_ball_wake(other);
}

// A sleeping ball is treated as static.
static void add_pair_contact(lv_solver *solver, lv_ball_pair pair) {
    const lv_ball *ball = pair.a->is_asleep ? pair.b : pair.a, *other = pair.a->is_asleep ? pair.a : pair.b;
    lv_contact contact;
    if (!ball->is_asleep && find_contact(ball, other, &contact))
        lv_solver_add_contact(solver, ball->body, ball->radius, other->is_asleep ? NULL : other->body, contact, 0);
}

bool lv_bodies_tick(lv_bodies *bodies, lv_error *err) {
    lv_ball *balls = bodies->balls.items;
    const size_t count = bodies->balls.count;
    if (!lv_broad_phase_find(&bodies->broad_phase, balls, count))
        return lv_out_of_memory(err);
    for (size_t i = 0; i < bodies->broad_phase.pairs.count; i++) {
        wake_if_hit(bodies->broad_phase.pairs.items[i].a, bodies->broad_phase.pairs.items[i].b);
        wake_if_hit(bodies->broad_phase.pairs.items[i].b, bodies->broad_phase.pairs.items[i].a);
    }
    for (size_t i = 0; i < count; i++)
        if (lv_ball_is_moving(&balls[i]))
            lv_ball_begin_tick(&bodies->sim, &balls[i]);
    for (size_t i = 0; i < bodies->broad_phase.pairs.count; i++)
        add_pair_contact(bodies->sim.solver, bodies->broad_phase.pairs.items[i]);
    if (!lv_solver_tick(bodies->sim.solver))
        return lv_out_of_memory(err);
    for (size_t i = 0; i < count; i++)
        if (lv_ball_is_moving(&balls[i]))
            lv_ball_end_tick(&bodies->sim, &balls[i]);
    return lv_collision_world_check(bodies->sim.collision, err);
}

bool lv_bodies_show(const lv_bodies *bodies, double fraction, lv_instances *instances) {
    instances->count = 0;
    for (size_t i = 0; i < bodies->balls.count; i++) {
        const lv_ball *ball = &bodies->balls.items[i];
        const lv_transform placement = lv_world_placement(bodies->sim.collision->world);
        const lv_transform transform = {
            lv_transform_to_local(
                placement, lv_vec3_lerp(ball->previous_transform.origin, ball->motion.transform.origin, fraction)),
            lv_quat_multiply(lv_quat_inverse(placement.rotation), ball->motion.transform.rotation)};
        if (!ball->is_gone && !LV_PUSH(instances, (lv_instance){.kind = LV_KIND_OBJECT,
                                                                .model = lv_builtin_id(LV_BALL),
                                                                .transform = transform,
                                                                .scale = ball->radius,
                                                                .room = ball->location.room}))
            return false;
    }
    return true;
}
