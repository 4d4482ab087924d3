// The pictures that a world's land is shaded from, ready to upload. Making them reads all of the land, and needs no GL,
// so it is done while GL starts.
#pragma once

#include "base/mipmaps.h"
#include "draw/ground_map.h"

// The textures or the masks of a ground kit, all square and of one size. Alpha is 0 for water, and else 1.
typedef struct lv_ground_stack {
    int count;
    lv_mipmaps *layers;
} lv_ground_stack;

// Zero is none, as is each part that a world has no use for.
typedef struct lv_land_art {
    double lowest, highest; // of the land
    lv_mipmaps patterns;    // of model/builtin.h
    lv_mipmaps relief;      // of draw/overview.h
    lv_mipmaps drape;
    lv_ground_stack types, masks;
    lv_ground_map map;
} lv_land_art;

// With `is_plain`, the land will have no textures. The caller frees the art even on failure.
bool lv_land_art_make(const lv_world *world, bool is_plain, lv_land_art *art, lv_error *err);
void lv_land_art_free(lv_land_art *art);
