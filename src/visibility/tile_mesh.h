// The vertex buffer of a terrain tile: the mesher's triangles in the mesher's order, with shading attributes, followed
// by the four skirts.
#pragma once

#include "terrain/mesher.h"
#include "visibility/draw_list.h"
#include "world/world.h"

enum {
    LV_SKIRT_VERTICES = 2 * LV_PATCH_SIDE, // a triangle strip
    LV_TILE_VERTICES = LV_MESH_VERTICES + LV_SIDES * LV_SKIRT_VERTICES,
    LV_ROAD_STEPS = 16, // units of `road` per metre
};

typedef struct lv_terrain_vertex {
    // Sample indices, not metres. The shader first subtracts the index of the sample at the eye, which is exact
    // anywhere on the map and gives neighbouring tiles identical edges.
    uint16_t gx, gy;
    float z;
    int8_t normal[3];
    int8_t wood;
    // The offset to the centre line of the nearest road. It varies linearly across a cell, so roads are sharp at any
    // cell size. It also passes through zero midway between two roads, so the third value is a lower bound on its
    // length.
    int16_t road[3];
    int16_t skirt; // on a skirt's lower edge, the direction out of the tile as x + 3 y; otherwise 0
} lv_terrain_vertex;

void lv_tile_mesh(const lv_world *world, lv_tile tile, lv_terrain_vertex vertices[LV_TILE_VERTICES]);

static inline int lv_skirt_first_vertex(lv_side side) {
    return LV_MESH_VERTICES + (int)side * LV_SKIRT_VERTICES;
}
