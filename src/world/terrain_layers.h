// Terrain that is textured cell by cell, in layers: a base texture, and up to five more that are blended through masks.
#pragma once

#include "model/model.h"

enum { LV_MAX_TERRAIN_MASKS = 255, LV_MAX_TERRAIN_LAYERS = 6 };

// A texture that a layer can use. Its first row is north, and it is never rotated.
typedef struct lv_terrain_type {
    lv_texture_id texture;
    uint8_t repeats; // across one cell
    bool is_water;
} lv_terrain_type;

typedef struct lv_terrain_layer {
    uint8_t type;
    uint8_t mask;  // counted from 1; the base layer has 0
    uint8_t turns; // quarter turns of the mask, counter-clockwise
} lv_terrain_layer;

// The layers of one cell, from the base up.
typedef struct lv_layer_stack {
    int count;
    lv_terrain_layer layers[LV_MAX_TERRAIN_LAYERS];

    // What the layers depict: the terrain type at each lv_corner, and a bit for each corner that has a road.
    uint8_t corner_types[4], road_corners;
} lv_layer_stack;

// If it has no types, the terrain is coloured by height and slope instead.
typedef struct lv_terrain_layer_set {
    int type_count, mask_count;
    const lv_terrain_type *types;
    const lv_texture_id *masks; // each covers one cell. White keeps what is below, and black shows the layer
} lv_terrain_layer_set;
