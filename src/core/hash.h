// Hash functions that give the same result on every system.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Scatters the bits of a number (the SplitMix64 finaliser).
static inline uint64_t lv_hash(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

// Hashes an array of doubles, or a struct that has nothing else.
static inline uint64_t lv_hash_words(uint64_t seed, const void *words, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof seed) {
        uint64_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        seed = lv_hash(seed + 1) ^ word;
    }
    return lv_hash(seed);
}

// One of `count` things, by where a hash lies in its range.
static inline uint32_t lv_hash_pick(uint32_t hash, uint32_t count) {
    return (uint32_t)((uint64_t)hash * count >> 32);
}
