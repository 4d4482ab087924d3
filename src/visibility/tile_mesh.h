// The mesh of a terrain tile as it is drawn: the mesher's triangles in the mesher's order, with shading attributes,
// followed by the four skirts.
//
//     lv_tile_heights heights;
//     lv_tile_heights_read(heightfield, tile, &heights); // on the thread that owns the heightfield
//     lv_tile_mesh_make(world, &heights, &mesh);         // on any thread
//     lv_tile_mesh_unpack(&mesh, vertices);
#pragma once

#include "core/cache.h"
#include "terrain/mesher.h"
#include "visibility/draw_list.h"
#include "world/world.h"

enum {
    LV_SKIRT_VERTICES = 2 * LV_PATCH_SIDE, // a triangle strip
    LV_TILE_VERTICES = LV_MESH_VERTICES + LV_SIDES * LV_SKIRT_VERTICES,
    LV_RING_SIDE = LV_PATCH_SIDE + 2, // a patch with a border of one sample
    LV_ROAD_STEPS = 16,               // units of `road` per metre
};

typedef struct lv_terrain_vertex {
    // Sample indices, not metres. The shader first subtracts the index of the sample at the eye, which is exact
    // anywhere on the map and gives neighbouring tiles identical edges.
    float gx, gy;
    float z;
    int8_t normal[3];
    int8_t wood;
    // The offset to the centre line of the nearest road. It varies linearly across a cell, so roads are sharp at any
    // cell size. It also passes through zero midway between two roads, so the third value is a lower bound on its
    // length.
    int16_t road[3];
    int16_t skirt; // on a skirt's lower edge, the direction out of the tile as x + 3 y; otherwise 0
} lv_terrain_vertex;

// A copy of all the heights that a tile's mesh depends on.
typedef struct lv_tile_heights {
    int level;
    lv_patch patch;
    int gx[LV_RING_SIDE], gy[LV_RING_SIDE];
    double ring[LV_RING_SIDE * LV_RING_SIDE];
} lv_tile_heights;

// It stores each sample once, and is a fifth of the size of its vertices.
typedef struct lv_tile_mesh {
    lv_cache_entry entry;
    float lowest, highest;
    float max_slope; // no triangle rises by more than this in a metre
    bool is_near_road;
    lv_terrain_vertex samples[LV_PATCH_SAMPLES];
    uint8_t corners[LV_MESH_VERTICES]; // the sample of each of the mesher's vertices
} lv_tile_mesh;

void lv_tile_heights_read(const lv_heightfield *heightfield, lv_tile tile, lv_tile_heights *heights);
void lv_tile_mesh_make(const lv_world *world, const lv_tile_heights *heights, lv_tile_mesh *mesh);

// Copies the mesh into the layout of a vertex buffer.
void lv_tile_mesh_unpack(const lv_tile_mesh *mesh, lv_terrain_vertex vertices[LV_TILE_VERTICES]);

enum { LV_MESH_LEVEL_SHIFT = 56 };

// A tile has another mesh for each level of page that it can be made from. `page` may be NULL.
static inline uint64_t lv_tile_mesh_key(lv_tile tile, const lv_terrain_page *page) {
    return lv_tile_key(tile) | (uint64_t)(page ? lv_terrain_page_level(page) : 0) << LV_MESH_LEVEL_SHIFT;
}

// Evicts the entries of a cache, keyed as above, for every mesh that depends on the heights in a rectangle.
void lv_tile_meshes_evict(lv_cache *cache, int kind, const lv_heightfield *heightfield, lv_rect changed);

static inline int lv_skirt_first_vertex(lv_side side) {
    return LV_MESH_VERTICES + (int)side * LV_SKIRT_VERTICES;
}
