// Builds an indexed mesh of landview's terrain triangles, for Bullet and Embree.
#pragma once

#include "bench/bench.h"
#include "bench/peers.h"

// Covers `cells` x `cells` cells, starting at sample (first, first). The caller frees both arrays.
static inline peer_mesh peer_mesh_of(const lv_world *world, int first, int cells) {
    const size_t side = (size_t)cells + 1;
    const peer_mesh mesh = {calloc(3 * side * side + 1, sizeof(float)), calloc(6 * side * side, sizeof(int)),
                            side * side, 2 * (side - 1) * (side - 1)};
    assert_that(mesh.vertices && mesh.indices);
    int *index = mesh.indices;
    for (size_t at = 0; at < side * side; at++) {
        const int i = (int)(at % side), j = (int)(at / side);
        const lv_vec2 p = {LV_STANDARD_CELL * (first + i), LV_STANDARD_CELL * (first + j)};
        memcpy(&mesh.vertices[3 * at], (float[]){(float)p.x, (float)p.y, (float)lv_world_height_or(world, p, NAN)},
               sizeof(float[3]));
        for (int k = 0; k < 6 && i < cells && j < cells; k++) {
            const lv_corner corner =
                lv_triangle_corners(lv_pick_diagonal(LV_DIAGONALS_GAME, first + i, first + j), k / 3)[k % 3];
            *index++ = (int)at + lv_corner_east(corner) + (int)side * lv_corner_north(corner);
        }
    }
    return mesh;
}
