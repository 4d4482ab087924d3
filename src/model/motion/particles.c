#include "model/motion/particles.h"

#include "math/random.h"

enum { MAX_RUNS = 32 }; // of a repeating emission that are alive at once

static double longest_life(const lv_emitter *e) {
    return lv_max(0, e->life + fabs(e->life_spread));
}

static double life_steps(const lv_emitter *e) {
    return ceil(longest_life(e) * LV_STEPS_PER_SECOND - 1e-6);
}

// Births come at even intervals until the emitter is full. After that, particle n waits for the place of particle
// n - max_alive, which is taken to be free after the longest life.
typedef struct schedule {
    double first_batch, max_alive, interval;
    double refill, lap; // the step of birth number `max_alive`, and the steps between later births in one place
    double later_interval;
} schedule;

static schedule schedule_of(const lv_emitter *e) {
    const double life = life_steps(e), full = lv_max(0, e->max_alive - e->first_batch) * e->interval;
    schedule s = {e->first_batch, e->max_alive, e->interval,
                  .refill = lv_max(full + e->interval, (e->first_batch > 0 ? 0 : e->interval) + life),
                  .lap = lv_max(e->max_alive * e->interval, life)};
    s.later_interval = e->life_spread == 0 ? e->interval : s.lap / e->max_alive; // unequal lives soon even out
    return s;
}

static double birth_step(const schedule *s, double number) {
    if (number < s->first_batch)
        return 0;
    if (number < s->max_alive || isinf(s->interval))
        return (number - s->first_batch + 1) * s->interval;
    const double laps = floor(number / s->max_alive);
    return s->refill + (laps - 1) * s->lap + floor((number - laps * s->max_alive) * s->later_interval);
}

// The number of births up to and including this step.
static double births_by(const schedule *s, double step, double total) {
    double low = 0, high = lv_min(total, s->first_batch + floor(step / s->interval));
    while (low < high) {
        const double middle = floor((low + high) / 2);
        if (birth_step(s, middle) <= step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double lv_emission_length(const lv_emission *emission) {
    const lv_emitter *e = &emission->emitter;
    const schedule s = schedule_of(e);
    const double last_birth = isinf(e->interval) ? 0 : isinf(e->total) ? INFINITY : birth_step(&s, e->total - 1);
    return lv_min(emission->end, lv_min(emission->stop, last_birth) + life_steps(e));
}

static double largest_length(const lv_varied_vector *v) {
    return lv_vec3_length(v->vector) * lv_max(fabs(v->min), fabs(v->max));
}

double lv_emission_reach(const lv_emission *emission) {
    const lv_emitter *e = &emission->emitter;
    const double t = longest_life(e), a = largest_length(&e->a) * t, b = largest_length(&e->b) * t * t,
                 c = largest_length(&e->c);
    const double offset = lv_vec3_length(emission->offset) + lv_max(fabs(e->scatter.min), fabs(e->scatter.max));
    const double paths[] = {[LV_PATH_STILL] = offset,
                            [LV_PATH_STRAIGHT] = offset + a,
                            [LV_PATH_PARABOLIC] = offset + a + b / 2,
                            [LV_PATH_SWARM] = offset + a + c,
                            [LV_PATH_EXPLODE] = offset + 2 * a + b,
                            [LV_PATH_IMPLODE] = 2 * offset * c + b};
    const double scale = lv_max(e->scale.first, e->scale.last) + fabs(e->scale.spread);
    return paths[e->path] + e->model_radius * lv_clamp(scale, LV_MIN_PARTICLE_SCALE, LV_MAX_PARTICLE_SCALE);
}

lv_transform lv_emission_parent(const lv_mover *parent, const lv_emission *emission, double step) {
    const lv_pose pose = lv_pose_at(parent, step, LV_WHOLE_MODEL);
    return lv_transform_compose(pose.transform, pose.scale, lv_pose_part(&pose, emission->part, emission->rest));
}

static double vary(lv_random *random, double value, double spread) {
    return value + lv_random_between(random, -1, 1) * spread;
}

static double draw_fade(lv_random *random, const lv_fade *fade, double low, double high, double fraction) {
    const double first = lv_clamp(vary(random, fade->first, fade->spread), low, high);
    return lv_lerp(first, lv_clamp(vary(random, fade->last, fade->spread), low, high), fraction);
}

static lv_vec3 draw_vector(lv_random *random, const lv_varied_vector *v, lv_quat parent) {
    const lv_vec3 drawn = lv_vec3_scale(v->vector, lv_random_between(random, v->min, v->max));
    return v->is_local ? lv_quat_rotate(parent, drawn) : drawn;
}

static lv_vec3 draw_scatter(lv_random *random, const lv_varied_vector *scatter) {
    lv_vec3 v;
    v.x = vary(random, 0, 1);
    v.y = vary(random, 0, 1);
    v.z = vary(random, 0, 1);
    const lv_vec3 across = lv_vec3_add_scaled(v, scatter->vector, -lv_vec3_dot(scatter->vector, v));
    return lv_vec3_scale(lv_vec3_normalise(across), lv_random_between(random, scatter->min, scatter->max));
}

static lv_vec3 draw_direction(lv_random *random, lv_vec3 stretch) {
    const double a = vary(random, 0, LV_PI);
    const double b = vary(random, 0, LV_PI);
    return lv_vec3_normalise(lv_vec3_multiply(stretch, (lv_vec3){cos(a) * cos(b), sin(a) * cos(b), sin(b)}));
}

// The particle's transform, with its origin relative to the parent's. `parent` is the rotation at its birth.
static lv_transform follow_path(lv_random *random, const lv_emission *emission, lv_quat parent, double t) {
    const lv_emitter *e = &emission->emitter;
    lv_vec3 at = lv_quat_rotate(parent, lv_vec3_add(emission->offset, draw_scatter(random, &e->scatter)));
    const lv_vec3 a = draw_vector(random, &e->a, parent);
    const lv_vec3 b = draw_vector(random, &e->b, parent);
    const lv_vec3 c = draw_vector(random, &e->c, parent);
    if (e->path >= LV_PATH_STRAIGHT && e->path <= LV_PATH_SWARM)
        at = lv_vec3_add_scaled(at, a, t);
    if (e->path == LV_PATH_PARABOLIC)
        at = lv_vec3_add_scaled(at, b, t * t / 2);
    if (e->path == LV_PATH_SWARM)
        at = lv_vec3_add(at, lv_vec3_multiply(c, (lv_vec3){cos(b.x * t), sin(b.y * t), cos(b.z * t)}));
    if (e->path == LV_PATH_EXPLODE)
        at = lv_vec3_add_scaled((lv_vec3){at.x, at.y, at.z + a.z * t}, draw_direction(random, c), a.x * t);
    if (e->path == LV_PATH_IMPLODE)
        at = lv_vec3_scale(lv_vec3_multiply(at, c), 1 + cos(a.x * t));
    if (e->path >= LV_PATH_EXPLODE)
        at = lv_vec3_add_scaled(at, b, t * t);
    return (lv_transform){at, e->spins ? lv_quat_multiply(parent, lv_quat_from_rotation_vector(lv_vec3_scale(c, t)))
                                       : parent};
}

typedef struct run {
    const lv_mover *parent;
    const lv_emission *emission;
    double step;
    lv_transform now; // the parent's frame
    bool is_parent_still;
    lv_particles *particles;
} run;

// Adds the particle unless it has died. `age` is in steps.
static bool add_particle(const run *r, lv_random random, double age) {
    const lv_emitter *e = &r->emission->emitter;
    const double t = age / LV_STEPS_PER_SECOND, life = vary(&random, e->life, e->life_spread);
    if (t >= life - 1e-9)
        return true;
    const lv_transform at_birth =
        r->is_parent_still ? r->now : lv_emission_parent(r->parent, r->emission, lv_max(0, r->step - age));
    lv_particle particle = {.transform = follow_path(&random, r->emission, at_birth.rotation, t)};
    particle.transform.origin =
        lv_vec3_add(particle.transform.origin, e->follows_parent ? r->now.origin : at_birth.origin);
    particle.scale = draw_fade(&random, &e->scale, LV_MIN_PARTICLE_SCALE, LV_MAX_PARTICLE_SCALE, t / life);
    particle.opacity = 1 - draw_fade(&random, &e->translucency, 0, 1, t / life);
    return LV_PUSH(r->particles, particle);
}

// `elapsed` is the steps since this run began.
static bool add_run(const run *r, uint64_t seed, double elapsed) {
    const lv_emitter *e = &r->emission->emitter;
    const schedule s = schedule_of(e);
    const double born = births_by(&s, lv_min(elapsed, r->emission->stop), e->total);
    const int count =
        (int)lv_min(lv_min(born, e->max_alive), (double)(LV_MAX_EMISSION_PARTICLES - r->particles->count));
    const double oldest = life_steps(e);
    bool ok = true;
    for (int back = 1; ok && back <= count; back++) {
        const double age = elapsed - birth_step(&s, born - back);
        if (age >= oldest)
            break;
        ok = add_particle(r, (lv_random){lv_hash(seed + (uint64_t)(born - back))}, age);
    }
    return ok;
}

bool lv_particles_at(const lv_mover *parent, const lv_emission *emission, double step, lv_particles *particles) {
    const lv_motion *motion = parent->motion;
    const bool is_posed = emission->part != LV_WHOLE_MODEL && (motion->clip_count || motion->max_scale > 0);
    const run r = {parent,   emission, step, lv_emission_parent(parent, emission, step), !is_posed && !motion->spin,
                   particles};
    const double since = lv_track_step(&motion->tracks[emission->track], step, parent->seed) - emission->start;
    const double newest = emission->period > 0 ? floor(since / emission->period + 1e-9) : 0;
    const double length = lv_emission_length(emission);
    const uint64_t seed = lv_hash(parent->seed + (uint64_t)(emission - motion->emissions));
    bool ok = true;
    particles->count = 0;
    for (int back = 0; ok && since >= 0 && back < MAX_RUNS && back <= newest; back++) {
        const double elapsed = floor(since - (newest - back) * emission->period + 1e-6);
        if (elapsed >= length)
            break;
        ok = add_run(&r, lv_hash(seed + (uint64_t)(newest - back)), elapsed);
    }
    return ok;
}
