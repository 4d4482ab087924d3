#include "visibility/splat_tiling.h"

#include <stdint.h>

static inline double triangle_wave(double x) {
    return fabs(x - floor(x) - 0.5) - 0.25;
}

static inline lv_vec2 fray(lv_vec2 at, double frequency, double amplitude) {
    return (lv_vec2){at.x + amplitude * triangle_wave(at.y * frequency),
                     at.y + amplitude * triangle_wave(at.x * frequency)};
}

static inline lv_vec2 offset_of(int64_t x, int64_t y) {
    uint32_t hash = ((uint32_t)x % LV_SPLAT_PATCHES + (uint32_t)y % LV_SPLAT_PATCHES * LV_SPLAT_PATCHES) * 0x9E3779B1U;
    hash = (hash ^ hash >> 15) * 0x85EBCA6BU;
    return (lv_vec2){(hash >> 24) / 256.0, (hash >> 16 & 255) / 256.0};
}

// The patches are squares, turned against the texture's axes. Their borders are frayed, so that the eye finds no line.
lv_splat_patch lv_splat_patch_at(lv_vec2 uv) {
    const lv_vec2 turned = {0.75 * uv.x - 0.5 * uv.y, 0.5 * uv.x + 0.75 * uv.y};
    const lv_vec2 at = fray(fray(turned, 6, 0.15), 1.25, 0.6);
    const int64_t x = (int64_t)floor(at.x), y = (int64_t)floor(at.y);
    const lv_vec2 within = {at.x - (double)x - 0.5, at.y - (double)y - 0.5};
    const lv_vec2 neighbour = fabs(within.x) > fabs(within.y) ? offset_of(within.x > 0 ? x + 1 : x - 1, y)
                                                              : offset_of(x, within.y > 0 ? y + 1 : y - 1);
    const double to_border = 0.5 - lv_max(fabs(within.x), fabs(within.y));
    return (lv_splat_patch){offset_of(x, y), neighbour, 0.5 * lv_max(1 - to_border / LV_SPLAT_FEATHER, 0)};
}
