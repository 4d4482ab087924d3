#include "layers/dat/emissions.h"

#include "layers/dat/models.h"
#include "model/motion/particles.h"

#define DEFAULT_RANGE 100.0 // metres
#define MAX_LIFE 1e6        // seconds

enum { SPEED_STEPS = 120 }; // over which the mean speed of a parent is measured

static const struct path_type {
    lv_particle_path path;
    int local_vectors; // how many of A, B and C are local
    bool spins;
} PATH_TYPES[] = {
    [2] = {LV_PATH_STRAIGHT, 1},
    [3] = {LV_PATH_PARABOLIC, 1},
    [4] = {LV_PATH_PARABOLIC, 1, true},
    [5] = {LV_PATH_SWARM, 1},
    [6] = {LV_PATH_EXPLODE},
    [7] = {LV_PATH_IMPLODE},
    [8] = {LV_PATH_PARABOLIC, 2},
    [9] = {LV_PATH_PARABOLIC, 3, true},
    [10] = {LV_PATH_PARABOLIC},
    [11] = {LV_PATH_PARABOLIC, 0, true},
    [12] = {LV_PATH_STRAIGHT},
};

static lv_varied_vector varied_vector_of(lv_dat_varied_vector v, bool is_local) {
    return (lv_varied_vector){v.vector, v.min, v.max, is_local};
}

static lv_emitter emitter_of(const lv_dat_emitter *from) {
    const struct path_type type = PATH_TYPES[from->type < LV_COUNT(PATH_TYPES) ? from->type : 0];
    return (lv_emitter){.model = lv_dat_model_id(from->gfx_obj, LV_DAT_AS_OBJECT),
                        .range = DEFAULT_RANGE,
                        .first_batch = lv_clamp(from->first_batch, 0, from->max_alive),
                        .max_alive = from->max_alive,
                        .total = from->total > 0 ? lv_max(from->total, from->first_batch) : INFINITY,
                        .life = lv_clamp(from->life, 0, MAX_LIFE),
                        .life_spread = lv_min(fabs(from->life_spread), MAX_LIFE),
                        .path = type.path,
                        .scatter = varied_vector_of(from->scatter, true),
                        .a = varied_vector_of(from->a, type.local_vectors > 0),
                        .b = varied_vector_of(from->b, type.local_vectors > 1),
                        .c = varied_vector_of(from->c, type.local_vectors > 2),
                        .spins = type.spins,
                        .follows_parent = from->follows_parent,
                        .scale = {from->scale.first, from->scale.last, from->scale.spread},
                        .translucency = {from->translucency.first, from->translucency.last, from->translucency.spread}};
}

// Sets the radius and the range. False if the mesh cannot be read.
static bool measure_mesh(lv_dat_database *database, lv_emitter *emitter) {
    const lv_dat_record *record = lv_dat_database_cached(database, LV_DAT_GFX_OBJ, (uint32_t)emitter->model);
    if (!record)
        return false;
    const lv_dat_polygons polygons = record->gfx_obj.polygons;
    for (uint32_t i = 0; i < polygons.count; i++)
        for (uint32_t k = 0; k < polygons.items[i].corner_count; k++)
            emitter->model_radius =
                lv_max(emitter->model_radius, lv_vec3_length(polygons.items[i].corners[k]->position));
    const lv_dat_degrade *degrade = lv_dat_database_levels(database, &record->gfx_obj);
    for (uint32_t i = 0; degrade && i < degrade->level_count; i++)
        emitter->range = degrade->levels[i].gfx_obj ? degrade->levels[i].furthest : emitter->range;
    return true;
}

// In metres a step. An emitter that goes by distance is given the even rate that this speed makes.
static double mean_speed(const lv_motion *motion, const lv_emission *emission) {
    const lv_mover mover = {motion, LV_IDENTITY, 1};
    double distance = 0;
    for (int i = 0; i < SPEED_STEPS; i++)
        distance += lv_vec3_distance(lv_emission_parent(&mover, emission, emission->start + i).origin,
                                     lv_emission_parent(&mover, emission, emission->start + i + 1).origin);
    return distance / SPEED_STEPS;
}

// A birth needs more than the gap to have passed.
static double interval_of(const lv_dat_emitter *from, const lv_motion *motion, const lv_emission *emission) {
    const double per_step = from->is_by_distance ? mean_speed(motion, emission) : 1 / LV_STEPS_PER_SECOND;
    const double steps = per_step > 0 ? lv_max(from->gap, 0) / per_step : INFINITY;
    return steps < MAX_LIFE ? floor(steps + 1e-6) + 1 : INFINITY;
}

// Looks for the cues that stop, destroy or replace the emitter in a slot, for up to one lap.
static void find_end(const lv_dat_cues *cues, size_t index, lv_emission *emission) {
    const lv_dat_cue *items = cues->list.items;
    const size_t count = cues->list.count, end = emission->period > 0 ? count + index + 1 - cues->loop_first : count;
    for (size_t i = index + 1; items[index].hook.slot && i < end; i++) {
        const lv_dat_cue *cue = &items[i < count ? i : cues->loop_first + i - count];
        const double elapsed = cue->step + (i < count ? 0 : cues->period) - emission->start;
        if (cue->hook.slot == items[index].hook.slot && cue->hook.type != LV_HOOK_CREATE_BLOCKING_PARTICLE) {
            emission->stop = lv_min(emission->stop, elapsed);
            emission->end = lv_min(emission->end, cue->hook.type == LV_HOOK_STOP_PARTICLE ? INFINITY : elapsed);
        }
    }
}

// False if the cue starts no emitter.
static bool make_emission(lv_dat_database *database, const lv_dat_setup *setup, const lv_motion *motion,
                          const lv_dat_cue *cue, lv_emission *emission) {
    const lv_dat_hook *hook = &cue->hook;
    const bool creates = hook->type == LV_HOOK_CREATE_PARTICLE || hook->type == LV_HOOK_CREATE_BLOCKING_PARTICLE;
    const lv_dat_record *record = creates ? lv_dat_database_cached(database, LV_DAT_EMITTER, hook->id) : NULL;
    if (!record || !record->emitter.gfx_obj || record->emitter.max_alive < 1)
        return false;
    const bool is_on_part = hook->part < setup->part_count;
    *emission = (lv_emission){
        .emitter = emitter_of(&record->emitter),
        .part = is_on_part ? hook->part : LV_WHOLE_MODEL,
        .rest = is_on_part ? setup->parts[hook->part].transform : LV_IDENTITY,
        .offset = hook->vector,
        .start = cue->step,
        .stop = record->emitter.duration > 0 ? floor(record->emitter.duration * LV_STEPS_PER_SECOND + 1e-6) : INFINITY,
        .end = INFINITY};
    emission->emitter.interval = interval_of(&record->emitter, motion, emission);
    return measure_mesh(database, &emission->emitter);
}

bool lv_dat_add_emissions(lv_dat_database *database, const lv_dat_setup *setup, const lv_motion *motion, int track,
                          const lv_dat_cues *cues, lv_emissions *emissions) {
    double taken_until[LV_DAT_MAX_CUES] = {0}; // the step at which each cue's emitter frees its slot
    for (size_t i = 0; i < cues->list.count; i++) {
        const lv_dat_cue *cue = &cues->list.items[i];
        const bool waits = cue->hook.type == LV_HOOK_CREATE_BLOCKING_PARTICLE && cue->hook.slot;
        bool is_blocked = false;
        for (size_t k = 0; waits && k < i; k++)
            is_blocked |= cues->list.items[k].hook.slot == cue->hook.slot && taken_until[k] > cue->step;
        lv_emission emission;
        if (is_blocked || !make_emission(database, setup, motion, cue, &emission))
            continue;
        emission.track = track;
        emission.period = i >= cues->loop_first ? cues->period : 0;
        find_end(cues, i, &emission);
        const double length = lv_emission_length(&emission);
        taken_until[i] = cue->step + length;
        if (waits && emission.period > 0) // it blocks its own repeats while it lives
            emission.period = isinf(length) ? 0 : emission.period * lv_max(1, ceil(length / emission.period));
        if (!LV_PUSH(emissions, emission))
            return false;
    }
    return true;
}
