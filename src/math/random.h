// Deterministic pseudo-random numbers (SplitMix64): the same seed gives the same sequence on every system.
#pragma once

#include "core/hash.h"

// A generator. Any state is a valid seed. Draw at most once per statement, because C does not specify the order in
// which arguments are evaluated.
typedef struct lv_random {
    uint64_t state;
} lv_random;

// An independent generator for each lattice point, so that results do not depend on the order of visiting the points.
static inline lv_random lv_random_at(uint64_t seed, int x, int y) {
    return (lv_random){lv_hash(seed * 0x9E3779B97F4A7C15U + ((uint64_t)(uint32_t)x << 32 | (uint32_t)y))};
}

static inline uint64_t lv_random_bits(lv_random *random) {
    random->state += 0x9E3779B97F4A7C15U;
    return lv_hash(random->state);
}

// low <= result < high
static inline double lv_random_between(lv_random *random, double low, double high) {
    return low + (high - low) * (double)(lv_random_bits(random) >> 11) * 0x1p-53;
}

// 0 <= result < count
static inline int lv_random_below(lv_random *random, int count) {
    return (int)(lv_random_bits(random) % (uint64_t)count);
}
