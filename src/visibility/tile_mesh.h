// A tile as the GPU gets it: the mesher's own vertices in its own order, with what shading needs, and then skirts.
#pragma once

#include "terrain/mesher.h"
#include "visibility/draw_list.h"
#include "world/world.h"

enum {
    LV_SKIRT_VERTICES = 2 * LV_PATCH_SIDE, // a triangle strip
    LV_TILE_VERTICES = LV_MESH_VERTICES + LV_SIDES * LV_SKIRT_VERTICES,
    LV_ROAD_STEPS = 16, // to the metre
};

typedef struct lv_terrain_vertex {
    // Whole numbers, not metres: the shader subtracts the eye's own sample first, which is exact anywhere on the map
    // and gives neighbouring tiles the very same edge.
    uint16_t gx, gy;
    float z;
    int8_t normal[3];
    int8_t wood;
    // The way to the nearest road's middle. Across a cell it changes linearly, so roads are sharp at any cell size.
    // Midway between two roads it passes through zero as well, so the third value is a floor under its length.
    int16_t road[3];
    int16_t skirt; // on the hem of a skirt, the way out of the tile as x + 3 y; else zero
} lv_terrain_vertex;

void lv_tile_mesh(const lv_world *world, lv_tile tile, lv_terrain_vertex vertices[LV_TILE_VERTICES]);

static inline int lv_skirt_first_vertex(lv_side side) {
    return LV_MESH_VERTICES + (int)side * LV_SKIRT_VERTICES;
}
