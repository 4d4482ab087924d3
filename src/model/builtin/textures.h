// The procedural textures of the built-in models, and the materials that use them.
#pragma once

#include "model/model.h"

typedef enum lv_builtin_surface {
    LV_PLASTER,
    LV_PLANKS,
    LV_MASONRY,
    LV_COBBLES,
    LV_ROOF_TILES,
    LV_THATCH,
    LV_WINDOW,
    LV_BARK,
    LV_ROCK,
    LV_FOLIAGE,   // a solid mass of leaves
    LV_LEAF_CARD, // an alpha-tested clump of leaves
    LV_BOUGHS,    // a conifer's branches: opaque at the top, with a ragged, alpha-tested bottom edge
    LV_BUILTIN_SURFACE_COUNT
} lv_builtin_surface;

// The textures are nearly grey, and get their hue from vertex colours.
lv_material lv_builtin_surface_material(lv_builtin_surface surface);

// The size in metres of one repeat of the texture.
double lv_builtin_surface_size(lv_builtin_surface surface);
