// Hooks: the effects that an animation's frames and a script's entries trigger.
#pragma once

#include "formats/dat/reader.h"

// The types that change what is seen. The others, up to 26, are for sound, combat and collision.
typedef enum lv_dat_hook_type {
    LV_HOOK_TRANSPARENT_PART = 7,
    LV_HOOK_LUMINOUS = 8,
    LV_HOOK_LUMINOUS_PART = 9,
    LV_HOOK_DIFFUSE = 10,
    LV_HOOK_DIFFUSE_PART = 11,
    LV_HOOK_SCALE = 12,
    LV_HOOK_CREATE_PARTICLE = 13,
    LV_HOOK_DESTROY_PARTICLE = 14,
    LV_HOOK_STOP_PARTICLE = 15,
    LV_HOOK_NO_DRAW = 16,
    LV_HOOK_CALL_SCRIPT = 19,
    LV_HOOK_TRANSPARENT = 20,
    LV_HOOK_SET_OMEGA = 22,
    LV_HOOK_TEXTURE_VELOCITY = 23,
    LV_HOOK_TEXTURE_VELOCITY_PART = 24,
    LV_HOOK_SET_LIGHT = 25,
    LV_HOOK_CREATE_BLOCKING_PARTICLE = 26,
} lv_dat_hook_type;

#define LV_DAT_WHOLE_OBJECT UINT32_MAX // in place of a part's index

enum { LV_DAT_MIN_HOOK_BYTES = 8 };

// Members that a type does not have are zero, except `part`.
typedef struct lv_dat_hook {
    uint32_t type;
    int32_t direction; // in an animation: 1 fires only forwards, -1 only backwards, and 0 either way
    uint32_t part;
    uint32_t id;    // of a ParticleEmitterInfo or a PhysicsScript
    uint32_t slot;  // of an emitter
    float from, to; // of a ramp. A switch has 0 or 1 in `to`
    float seconds;  // that a ramp takes, or the longest pause before a script
    lv_vec3 vector; // an emitter's offset, an omega in radians a step, or a texture velocity
    uint32_t sound; // the id of a Wave
} lv_dat_hook;

typedef struct lv_dat_hooks {
    uint32_t count;
    lv_dat_hook *items;
} lv_dat_hooks;

lv_dat_hook lv_dat_read_hook(lv_reader *in);

// Reads a u32 count and that many hooks.
lv_dat_hooks lv_dat_read_hooks(lv_reader *in);
