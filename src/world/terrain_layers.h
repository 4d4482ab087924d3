// Ground that is textured cell by cell, in layers: a base, and up to five more that masks let through.
#pragma once

#include "model/model.h"

enum { LV_MAX_TERRAIN_MASKS = 255, LV_MAX_TERRAIN_LAYERS = 6 };

// One of the textures that a layer can have. Its first row is north, and it is never turned.
typedef struct lv_terrain_type {
    lv_texture_id texture;
    uint8_t repeats; // across one cell
    bool is_water;
} lv_terrain_type;

typedef struct lv_terrain_layer {
    uint8_t type;
    uint8_t mask;  // from 1. The base has 0
    uint8_t turns; // of the mask: quarters, counter-clockwise
} lv_terrain_layer;

// From the base up.
typedef struct lv_layer_stack {
    int count;
    lv_terrain_layer layers[LV_MAX_TERRAIN_LAYERS];

    // What those stand for: the type at each lv_corner, and a bit for each that a road passes through.
    uint8_t corner_types[4], road_corners;
} lv_layer_stack;

// Zero has no types, and then the ground is textured by height and slope.
typedef struct lv_terrain_layer_set {
    int type_count, mask_count;
    const lv_terrain_type *types;
    const lv_texture_id *masks; // each covers a cell once. White keeps what is below, and black shows the layer
} lv_terrain_layer_set;
