#include "terrain/mesher.h"

static lv_mesh_vertex vertex_at(const lv_patch *patch, int i, int j) {
    const double x = (patch->gx[i] - patch->gx[0]) * patch->cell.x, y = (patch->gy[j] - patch->gy[0]) * patch->cell.y;
    return (lv_mesh_vertex){{x, y, patch->z[j][i]}, (uint8_t)i, (uint8_t)j};
}

// The vertex that cells without terrain collapse to: the first sample that has any.
static lv_mesh_vertex first_vertex(const lv_patch *patch) {
    int at = 0;
    while (at + 1 < LV_PATCH_SAMPLES && isnan(patch->z[at / LV_PATCH_SIDE][at % LV_PATCH_SIDE]))
        at++;
    return vertex_at(patch, at % LV_PATCH_SIDE, at / LV_PATCH_SIDE);
}

void lv_mesh_patch(const lv_patch *patch, lv_patch_mesh *mesh) {
    const lv_mesh_vertex collapsed = first_vertex(patch);
    uint16_t count = 0;
    for (int cell = 0; cell < LV_BLOCK_CELLS; cell++) {
        const int cx = cell % LV_BLOCK_SIDE, cy = cell / LV_BLOCK_SIDE;
        const lv_diagonal diagonal = lv_patch_diagonal(patch, cx, cy);
        const bool exists = lv_patch_has_cell(patch, cx, cy);
        for (int k = 0; k < LV_CELL_VERTICES; k++, count++) {
            const lv_corner corner = lv_triangle_corners(diagonal, k / 3)[k % 3];
            mesh->vertices[count] =
                exists ? vertex_at(patch, cx + lv_corner_east(corner), cy + lv_corner_north(corner)) : collapsed;
            mesh->indices[count] = count;
        }
    }
}

static lv_triangle triangle_of(const lv_grid *grid, int gx, int gy, const double z[LV_CORNERS], int which) {
    const lv_vec2 cell = grid->cell;
    lv_triangle triangle;
    for (int i = 0; i < 3; i++) {
        const lv_corner corner = lv_triangle_corners(lv_pick_diagonal(grid->diagonals, gx, gy), which)[i];
        triangle.corners[i] =
            (lv_vec3){(gx + lv_corner_east(corner)) * cell.x, (gy + lv_corner_north(corner)) * cell.y, z[corner]};
    }
    return triangle;
}

void lv_mesh_visit(const lv_heightfield *heightfield, lv_aabb box, lv_triangle_visitor *visit, void *context) {
    const lv_grid *grid = &heightfield->grid;
    if (!lv_rects_overlap(lv_aabb_rect(box), lv_grid_rect(grid)))
        return;
    const int west = (int)lv_clamp(box.min.x / grid->cell.x, grid->first_gx, grid->last_gx - 1);
    const int east = (int)lv_clamp(box.max.x / grid->cell.x, grid->first_gx, grid->last_gx - 1);
    const int south = (int)lv_clamp(box.min.y / grid->cell.y, grid->first_gy, grid->last_gy - 1);
    const int north = (int)lv_clamp(box.max.y / grid->cell.y, grid->first_gy, grid->last_gy - 1);
    for (int gy = south; gy <= north; gy++) {
        for (int gx = west; gx <= east; gx++) {
            double z[LV_CORNERS];
            if (!lv_heightfield_cell(heightfield, gx, gy, z) ||
                lv_max(lv_max(z[0], z[1]), lv_max(z[2], z[3])) < box.min.z ||
                lv_min(lv_min(z[0], z[1]), lv_min(z[2], z[3])) > box.max.z)
                continue;
            for (int which = 0; which < 2; which++) {
                const lv_triangle triangle = triangle_of(grid, gx, gy, z, which);
                visit(context, &triangle);
            }
        }
    }
}
