// The colour of the ground at a point, before it is lit. It follows shaders/terrain.frag, at the quality that looks the
// same from every side. Colours are red, green and blue from 0 to 1. All of it is safe from any number of threads.
#pragma once

#include "visibility/terrain_textures.h"

typedef struct lv_terrain_point {
    lv_vec3 position; // on the land
    double upright;   // the z of the smooth normal
    double bulge;     // -1 in a hollow, to 1 on a ridge
    double wood;      // as lv_cover has it
    double off_road;  // metres from the middle of the nearest
} lv_terrain_point;

typedef struct lv_terrain_palette {
    const lv_terrain *terrain;
    lv_terrain_textures textures;
    double pixel;  // metres that one colour stands for
    bool with_sea; // the bed is seen through the water, if there is any
} lv_terrain_palette;

lv_vec3 lv_terrain_colour(const lv_terrain_palette *palette, const lv_terrain_point *spot);
