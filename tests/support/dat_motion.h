// Builders for the dat records of motion and appearance, written from the format's tables.
#pragma once

#include "support/dat_records.h"

// A hook's `part` is written only for the types that have one.
typedef struct timed_hook {
    double time; // seconds in a script, and the frame in an animation
    lv_dat_hook hook;
} timed_hook;

#define HOOKS(...) (timed_hook[]){__VA_ARGS__}, sizeof((timed_hook[]){__VA_ARGS__}) / sizeof(timed_hook)

// Of one part, which `pose` places in each frame.
record animation_of(uint32_t id, uint32_t frames, lv_transform (*pose)(uint32_t frame), const timed_hook *hooks,
                    size_t count);
record script_of(uint32_t id, const timed_hook *hooks, size_t count);
record emitter_of(uint32_t id, const lv_dat_emitter *emitter);

// A table whose one stance is the peaceful one. Each cycle's key is a whole command.
record motion_table_of(uint32_t id, uint32_t idle, const lv_dat_motion *cycles, uint32_t count);

// 2,048 entries of one colour.
record palette_of(uint32_t id, uint32_t argb);

// A record of whole words, after its id.
record words_of(uint32_t id, const uint32_t *words, size_t count);

#define WORDS_OF(id, ...) words_of(id, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))
