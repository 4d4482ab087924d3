// Finds a pose by replaying a model's events. However late the step, no more than three laps are replayed.
#include "model/motion/motion.h"

#include "math/random.h"

#define EPSILON 1e-6 // steps or frames

typedef struct ramp {
    double from, to, start, length;
} ramp;

typedef struct replay {
    uint32_t part;
    ramp ramps[LV_CHANNEL_OMEGA];
    lv_quat spin; // so far, up to the step `spun_to`
    lv_vec3 omega;
    double spun_to;
} replay;

static double ramp_at(const ramp *r, double step) {
    return r->length > 0 ? lv_lerp(r->from, r->to, lv_clamp((step - r->start) / r->length, 0, 1)) : r->to;
}

static void spin_until(replay *r, double step) {
    r->spin = lv_quat_multiply(lv_quat_from_rotation_vector(lv_vec3_scale(r->omega, step - r->spun_to)), r->spin);
    r->spun_to = step;
}

static void play_events(replay *r, const lv_event *first, const lv_event *end, double delay, double until) {
    for (const lv_event *event = first; event < end && event->step + delay <= until + EPSILON; event++) {
        const double step = event->step + delay;
        if (event->channel == LV_CHANNEL_OMEGA) {
            spin_until(r, step);
            r->omega = event->omega;
        } else if (event->part == LV_WHOLE_MODEL || event->part == r->part) {
            ramp *own = &r->ramps[event->channel];
            *own = (ramp){event->channel == LV_CHANNEL_SCALE ? ramp_at(own, step) : event->from, event->to, step,
                          event->length};
        }
    }
}

static lv_quat quat_power(lv_quat q, double exponent) {
    const lv_vec3 axis = {q.x, q.y, q.z};
    const double angle = 2 * atan2(lv_vec3_length(axis), q.w);
    return lv_quat_from_rotation_vector(lv_vec3_scale(lv_vec3_normalise(axis), angle * exponent));
}

// Every lap after the first begins with the same omega, and so turns the model alike. One is replayed for all of them.
static void play_whole_laps(replay *r, const lv_track *track, double laps) {
    spin_until(r, track->loop_start + track->period);
    const lv_quat before = r->spin;
    r->spin = LV_NO_ROTATION;
    r->spun_to = track->loop_start + laps * track->period;
    play_events(r, track->events + track->loop_first, track->events + track->count, laps * track->period, INFINITY);
    spin_until(r, track->loop_start + (laps + 1) * track->period);
    r->spin = lv_quat_multiply(quat_power(r->spin, laps), before);
}

double lv_track_step(const lv_track *track, double step, uint64_t seed) {
    return step > track->random_from ? step + floor(lv_random_between(&(lv_random){seed}, 0, track->period)) : step;
}

// Leaves each ramp constant, at its value for this step.
static void play_track(replay *r, const lv_track *track, double step) {
    const lv_event *end = track->events + track->count;
    const double lap = track->period > 0 ? floor((step - track->loop_start + EPSILON) / track->period) : 0;
    r->omega = (lv_vec3){0};
    r->spun_to = 0;
    play_events(r, track->events, end, 0, step);
    if (lap > 1)
        play_whole_laps(r, track, lap - 1);
    if (lap > 0)
        play_events(r, track->events + track->loop_first, end, lap * track->period, step);
    spin_until(r, step);
    for (int i = 0; i < LV_CHANNEL_OMEGA; i++)
        r->ramps[i] = (ramp){.to = ramp_at(&r->ramps[i], step)};
}

static void choose_frame(const lv_motion *motion, double step, lv_pose *pose) {
    const lv_clip *clip = motion->clips;
    for (; clip + 1 < motion->clips + motion->clip_count && step + EPSILON >= lv_clip_length(clip); clip++)
        step -= lv_clip_length(clip);
    const double passed = floor(lv_max(step, 0) * fabs(clip->rate) / LV_STEPS_PER_SECOND + EPSILON);
    const uint32_t offset = (uint32_t)fmod(passed, clip->last - clip->first + 1.0);
    pose->parts =
        clip->poses + (size_t)(clip->rate < 0 ? clip->last - offset : clip->first + offset) * clip->part_count;
    pose->part_count = clip->part_count;
}

lv_pose lv_pose_at(const lv_mover *mover, double step, uint32_t part) {
    const lv_motion *motion = mover->motion;
    replay r = {.part = part,
                .ramps = {[LV_CHANNEL_OPACITY].to = 1,
                          [LV_CHANNEL_GLOW].to = -1,
                          [LV_CHANNEL_DIFFUSE].to = 1,
                          [LV_CHANNEL_SCALE].to = mover->scale,
                          [LV_CHANNEL_LIGHT].to = 1},
                .spin = LV_NO_ROTATION};
    for (const lv_track *track = motion->tracks; track < motion->tracks + LV_TRACKS; track++)
        if (track->count)
            play_track(&r, track, lv_track_step(track, step, mover->seed));
    lv_pose pose = {.transform = {mover->transform.origin, lv_quat_multiply(r.spin, mover->transform.rotation)},
                    .scale = r.ramps[LV_CHANNEL_SCALE].to,
                    .shading = {(float)r.ramps[LV_CHANNEL_OPACITY].to, (float)r.ramps[LV_CHANNEL_GLOW].to,
                                (float)r.ramps[LV_CHANNEL_DIFFUSE].to},
                    .is_hidden = r.ramps[LV_CHANNEL_HIDDEN].to != 0,
                    .is_lit = r.ramps[LV_CHANNEL_LIGHT].to != 0};
    if (motion->clip_count)
        choose_frame(motion, step, &pose);
    return pose;
}
