// ParticleEmitterInfo (0x32): what an emitter gives birth to, how often, and how its particles move.
#pragma once

#include "formats/dat/reader.h"

// A vector that each particle multiplies by a random factor.
typedef struct lv_dat_varied_vector {
    lv_vec3 vector;
    float min, max;
} lv_dat_varied_vector;

// A value that runs from `first` to `last` over a particle's life. Each end varies by up to `spread`.
typedef struct lv_dat_fade {
    float first, last, spread;
} lv_dat_fade;

typedef struct lv_dat_emitter {
    bool is_by_distance;                   // `gap` is in metres that the emitter moves, and not in seconds
    uint32_t type;                         // of path, 1 to 12
    uint32_t gfx_obj;                      // 0 emits nothing
    double gap;                            // between births
    int32_t max_alive, first_batch, total; // a total of 0 is no limit
    double duration;                       // seconds for which it gives birth; 0 is no limit
    double life, life_spread;
    lv_dat_varied_vector scatter, a, b, c;
    lv_dat_fade scale, translucency;
    bool follows_parent;
    uint32_t software_gfx_obj; // for the game's software renderer
} lv_dat_emitter;

bool lv_dat_parse_emitter(lv_reader *in, lv_dat_emitter *emitter, lv_error *err);
