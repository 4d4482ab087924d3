// The mesher: triangulates a patch. Every patch, whether a landblock or a distant tile, has the same layout of 128
// triangles. Cell cy * 8 + cx is vertices 6 * cell to 6 * cell + 5, unshared and counter-clockwise from above.
// Buildings and cutouts never change the mesh. Cells past the end of the map are degenerate, and so are cells
// that have a corner with no terrain.
#pragma once

#include "math/triangle.h"
#include "terrain/heightfield.h"

enum { LV_CELL_VERTICES = 6, LV_MESH_VERTICES = LV_BLOCK_CELLS * LV_CELL_VERTICES };

typedef struct lv_mesh_vertex {
    lv_vec3 position; // x and y from the patch's south-west corner; z is the true height, never nudged
    uint8_t i, j;     // its sample in the patch: i east, j north
} lv_mesh_vertex;

typedef struct lv_patch_mesh {
    lv_mesh_vertex vertices[LV_MESH_VERTICES];
    uint16_t indices[LV_MESH_VERTICES]; // always 0..383
} lv_patch_mesh;

void lv_mesh_patch(const lv_patch *patch, lv_patch_mesh *mesh);

// Calls `visit` with the two triangles, in terrain space, of each cell whose bounds overlap the box.
void lv_mesh_visit(const lv_heightfield *heightfield, lv_aabb box, lv_triangle_visitor *visit, void *context);
