// How the textures of ground materials (world/splat.h) are laid and blended. shaders/terrain_splat.glsl does the same
// sums at medium and high quality, and tests/render/test_ground_materials.c holds the two equal.
#pragma once

#include "math/vec.h"

enum {
    LV_SPLAT_TEXTURES = 3,  // read at one point: those with the most weight. The others give their mean colours
    LV_SPLAT_PATCHES = 128, // the offsets of random tiling recur after this many patches
    LV_SPLAT_PERIOD = 4 * LV_SPLAT_PATCHES, // repeats, which span a multiple of that. Positions are passed modulo this
};

#define LV_SPLAT_FEATHER 0.06 // patch widths on each side of a border, over which the heaviest texture fades across it

// Random tiling adds an offset to the texture coordinates, which is constant within a patch.
typedef struct lv_splat_patch {
    lv_vec2 offset, neighbour_offset; // the second is that of the nearest other patch
    double neighbour_weight;          // a half on the border
} lv_splat_patch;

// Coordinates and offsets are in repeats.
lv_splat_patch lv_splat_patch_at(lv_vec2 uv);
