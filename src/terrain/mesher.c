#include "terrain/mesher.h"

static lv_mesh_vertex vertex_at(const lv_patch *patch, int i, int j) {
    const double x = (patch->gx[i] - patch->gx[0]) * patch->cell.x, y = (patch->gy[j] - patch->gy[0]) * patch->cell.y;
    return (lv_mesh_vertex){{x, y, patch->z[j][i]}, (uint8_t)i, (uint8_t)j};
}

void lv_mesh_patch(const lv_patch *patch, lv_land_mesh *mesh) {
    uint16_t count = 0;
    for (int cell = 0; cell < LV_BLOCK_CELLS; cell++) {
        const int cx = cell % LV_BLOCK_SIDE, cy = cell / LV_BLOCK_SIDE;
        const lv_diagonal diagonal = lv_patch_diagonal(patch, cx, cy);
        for (int k = 0; k < LV_CELL_VERTICES; k++, count++) {
            const lv_corner corner = lv_triangle_corners(diagonal, k / 3)[k % 3];
            mesh->vertices[count] = vertex_at(patch, cx + lv_corner_east(corner), cy + lv_corner_north(corner));
            mesh->indices[count] = count;
        }
    }
}
