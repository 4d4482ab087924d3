// Ground that is textured cell by cell, in layers: a base, and up to five more that masks let through.
#pragma once

#include "model/model.h"

enum { LV_MOST_GROUND_MASKS = 255, LV_MOST_GROUND_LAYERS = 6 };

// One of the textures that a layer can have. Its first row is north, and it is never turned.
typedef struct lv_ground_type {
    lv_texture_id texture;
    uint8_t repeats; // across one cell
    bool is_water;
} lv_ground_type;

typedef struct lv_ground_layer {
    uint8_t type;
    uint8_t mask;  // from 1. The base has 0
    uint8_t turns; // of the mask: quarters, counter-clockwise
} lv_ground_layer;

// From the base up.
typedef struct lv_ground_mix {
    int count;
    lv_ground_layer layers[LV_MOST_GROUND_LAYERS];

    // What those stand for: the type at each lv_corner, and a bit for each that a road passes through.
    uint8_t corner_types[4], road_corners;
} lv_ground_mix;

// Zero has no types, and then the ground is textured by height and slope.
typedef struct lv_ground_kit {
    int type_count, mask_count;
    const lv_ground_type *types;
    const lv_texture_id *masks; // each covers a cell once. White keeps what is below, and black shows the layer
} lv_ground_kit;
