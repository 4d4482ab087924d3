// Hash functions that give the same result on every system.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Mixes the bits of a number (the SplitMix64 finaliser).
static inline uint64_t lv_hash(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

// Hashes 64-bit words, such as an array or struct of doubles. `bytes` must be a multiple of 8.
static inline uint64_t lv_hash_words(uint64_t seed, const void *words, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof seed) {
        uint64_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        seed = lv_hash(seed + 1) ^ word;
    }
    return lv_hash(seed);
}

// Maps a hash to 0 .. count - 1 by its high bits (multiply-shift range reduction).
static inline uint32_t lv_hash_pick(uint32_t hash, uint32_t count) {
    return (uint32_t)((uint64_t)hash * count >> 32);
}
