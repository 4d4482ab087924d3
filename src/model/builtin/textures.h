// The textures of the built-in models.
#pragma once

#include "model/model.h"

typedef enum lv_finish {
    LV_PLASTER,
    LV_PLANKS,
    LV_MASONRY,
    LV_COBBLES,
    LV_ROOF_TILES,
    LV_THATCH,
    LV_WINDOW,
    LV_BARK,
    LV_ROCK,
    LV_FOLIAGE, // a solid mass of leaves
    LV_SPRAY,   // a cut-out clump of leaves
    LV_BOUGHS,  // a conifer's tier: solid at the top, cut out along the bottom
    LV_FINISH_COUNT
} lv_finish;

// The textures are nearly grey, and get their hue from vertex colours.
lv_material lv_finish_material(lv_finish finish);

// Metres that one repeat of the texture covers.
double lv_finish_span(lv_finish finish);
