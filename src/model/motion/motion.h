// How a model moves: its keyframes, its timed events and its particle emitters, as plain data. Nothing is simulated.
// A pose is a function of the clock, so an image can be repeated, and what is not drawn costs nothing.
//
//     const lv_mover mover = {model->motion, instance->transform, instance->scale, seed};
//     const lv_pose pose = lv_pose_at(&mover, lv_clock_step(3.25), LV_WHOLE_MODEL);
//     const lv_transform sails = lv_pose_part(&pose, part->index, part->transform);
//
// Time is counted in steps, of which the game makes 30 a second. particles.h gives the particles at a step.
#pragma once

#include <stddef.h>

#include "model/motion/emitter.h"

#define LV_STEPS_PER_SECOND 30.0
#define LV_DEFAULT_CLOCK 10.0 // seconds, by when most emitters have filled
#define LV_MAX_CLOCK 1e9

#define LV_WHOLE_MODEL UINT32_MAX // in place of a part's index

// The number of steps that have been made by this many seconds.
static inline double lv_clock_step(double clock) {
    return floor(clock * LV_STEPS_PER_SECOND + 1e-6);
}

// Keyframes, which are not blended.
typedef struct lv_clip {
    const lv_transform *poses; // [frame][part]; they outlive the model
    uint32_t part_count, first, last;
    double rate; // frames a second. A negative rate runs from `last` to `first`, and zero holds `first`
} lv_clip;

// In steps. Infinite for a clip that holds its frame.
static inline double lv_clip_length(const lv_clip *clip) {
    return clip->rate == 0 ? INFINITY : (clip->last - clip->first + 1.0) * LV_STEPS_PER_SECOND / fabs(clip->rate);
}

// What an event sets. The first four are ramped.
typedef enum lv_channel {
    LV_CHANNEL_OPACITY,
    LV_CHANNEL_GLOW,
    LV_CHANNEL_DIFFUSE,
    LV_CHANNEL_SCALE, // its ramp starts from the present scale, and not from `from`
    LV_CHANNEL_HIDDEN,
    LV_CHANNEL_LIGHT,
    LV_CHANNEL_OMEGA,
} lv_channel;

typedef struct lv_event {
    double step;
    lv_channel channel;
    uint32_t part;
    double from, to, length;
    lv_vec3 omega; // a rotation vector in terrain space, in radians a step
} lv_event;

// Events in order of time. If there is a period, those from `loop_first` on repeat. They lie within one period of
// `loop_start`.
typedef struct lv_track {
    const lv_event *events;
    size_t count, loop_first;
    double loop_start, period;
    double random_from; // after this step each copy is at its own point of the loop, because its pauses are random
} lv_track;

enum { LV_TRACK_OF_CLIPS, LV_TRACK_OF_SCRIPTS, LV_TRACKS };

// One run of an emitter, which may repeat.
typedef struct lv_emission {
    lv_emitter emitter;
    int track;
    uint32_t part;
    lv_transform rest; // of that part in the model, where no clip poses it
    lv_vec3 offset;
    double start, period; // a period of 0 is once
    double stop, end;     // steps from its start: to the end of its births, and to the removal of its particles
} lv_emission;

typedef struct lv_motion {
    const lv_clip *clips; // played in order. The last one loops
    size_t clip_count;
    lv_track tracks[LV_TRACKS];
    const lv_emission *emissions;
    size_t emission_count;

    // Set by lv_motion_finish.
    lv_aabb bounds;   // of the model in every frame, and of the parts that emit; before any spin or scale
    double max_scale; // that an event sets, or 0
    double reach;     // metres by which particles may pass those bounds
    double last_step; // after which its pose no longer changes; infinite for most
    enum { LV_NO_SPIN, LV_SPIN_ABOUT_Z, LV_SPIN_ANY_WAY } spin;
    bool has_part_events;
} lv_motion;

// One copy of a moving model.
typedef struct lv_mover {
    const lv_motion *motion;
    lv_transform transform;
    double scale;
    uint64_t seed;
} lv_mover;

// Factors for a mesh's materials.
typedef struct lv_shading {
    float opacity;
    float glow; // replaces the material's, unless it is negative
    float diffuse;
} lv_shading;

#define LV_PLAIN_SHADING ((lv_shading){1, -1, 1})

typedef struct lv_pose {
    lv_transform transform;
    double scale;
    lv_shading shading;
    bool is_hidden, is_lit;
    const lv_transform *parts; // the frame that is shown, by lv_model_part.index
    uint32_t part_count;
} lv_pose;

// `part` is the one whose shading is wanted.
lv_pose lv_pose_at(const lv_mover *mover, double step, uint32_t part);

// A part's transform in the model.
static inline lv_transform lv_pose_part(const lv_pose *pose, uint32_t part, lv_transform rest) {
    return part < pose->part_count ? pose->parts[part] : rest;
}

// The step of a track that a copy has reached.
double lv_track_step(const lv_track *track, double step, uint64_t seed);

// Bounds that hold a copy at every step, without its particles.
lv_aabb lv_mover_bounds(const lv_mover *mover);
