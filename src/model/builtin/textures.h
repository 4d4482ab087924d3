// The textures of the built-in models.
#pragma once

#include "model/model.h"

typedef enum lv_builtin_surface {
    LV_PLASTER,
    LV_PLANKS,
    LV_MASONRY,
    LV_COBBLES,
    LV_ROOF_TILES,
    LV_THATCH,
    LV_REGION,
    LV_BARK,
    LV_ROCK,
    LV_FOLIAGE, // a solid mass of leaves
    LV_SPRAY,   // a cut-out clump of leaves
    LV_BOUGHS,  // a conifer's tier: solid at the top, cut out along the bottom
    LV_BUILTIN_SURFACES
} lv_builtin_surface;

// The textures are nearly grey, and get their hue from vertex colours.
lv_material lv_builtin_surface_material(lv_builtin_surface surface);

// Metres that one repeat of the texture covers.
double lv_builtin_surface_span(lv_builtin_surface surface);
